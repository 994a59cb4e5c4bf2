# What all teams share. teams.yaml reads its outputs.
#
#   keelson apply examples/estate/platform.yaml
name: platform

variables:
  database: {type: string, default: estate}

resources:
  db:
    kind: postgres.database
    connection: local
    spec:
      name: ${var.database}

outputs:
  database: ${db.name}
  address: ${db.host}:${db.port}
