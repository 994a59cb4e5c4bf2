# shellcheck shell=bash
# Sourced by `run` and `check`, which set $here. Installs into a cache outside the repository.

: "${here:?}"
cache=${KEELSON_BENCH_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/keelson-peers}
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
export PYTHONPYCACHEPREFIX="$cache/bytecode"

install_python() {
    cmp -s "$here/requirements.txt" "$cache/venv/installed" && return
    [[ -x $cache/venv/bin/pip ]] || python3 -m venv "$cache/venv"
    "$cache/venv/bin/pip" install -q --disable-pip-version-check -r "$here/requirements.txt"
    cp "$here/requirements.txt" "$cache/venv/installed"
}

# Node finds packages beside a script, so the script is copied to where they are.
install_node() {
    mkdir -p "$cache/node"
    cp "$here"/graphile/*.{json,mjs} "$cache/node"
    cmp -s "$here/graphile/package.json" "$cache/node/installed" && return
    npm install --prefix "$cache/node" --loglevel error \
        --no-package-lock --no-audit --no-fund --no-update-notifier
    cp "$here/graphile/package.json" "$cache/node/installed"
}

install_programs() {
    [[ -x $cache/conda/bin/tofu && -x $cache/conda/bin/temporal ]] && return
    micromamba create -y -q -p "$cache/conda" -c conda-forge \
        opentofu terraform-provider-postgresql temporalio-cli
}
