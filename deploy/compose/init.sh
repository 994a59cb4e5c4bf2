#!/bin/sh
# Writes Keelson's settings to keelson.env, and the other services' passwords to .env, once.
set -eu
cd "$(dirname "$0")"

if [ -e keelson.env ] || [ -e .env ]; then
    echo "Nothing was written: $PWD has keelson.env or .env, and the data needs what they hold." >&2
    exit 0
fi
# Hexadecimal needs no escaping in a URL.
random() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }
password=$(random)

umask 077
cat >.env <<EOF
DATABASE_PASSWORD=$password
POSTGRES_PASSWORD=$(random)
GRAFANA_PASSWORD=$(random)
EOF
cat >keelson.env <<EOF
KEELSON_DATABASE_URL=postgres://keelson:$password@postgres/keelson
KEELSON_MASTER_KEY=$(random)
KEELSON_PUBLIC_URL=http://127.0.0.1:7070
# Blueprints may reach the service postgres, and otherwise only public addresses.
KEELSON_EGRESS_ALLOW=postgres
EOF
echo "Wrote $PWD/keelson.env. Keep a copy of its master key: a backup is of no use without it." >&2
