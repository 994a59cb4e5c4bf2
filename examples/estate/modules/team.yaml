description: One team's schema, the login that owns it and, in prod, one for its analysts.

variables:
  name: {type: string}
  env: {type: string}
  database: {type: string}
  address: {type: string}
  analysts: {type: bool, default: false}

resources:
  app:
    module: ./login.yaml
    inputs:
      name: ${var.database}_${var.name}_${var.env}

  schema:
    kind: postgres.schema
    connection: local
    spec:
      database: ${var.database}
      name: ${var.name}
      owner: ${app.name}

  analyst:
    module: ./login.yaml
    when:
      all:
        - ${var.analysts}
        - equals: ["${var.env}", prod]
    inputs:
      name: ${var.database}_${var.name}_analyst

outputs:
  url: postgres://${app.name}:${app.password}@${var.address}/${var.database}
  analyst: ${analyst.name}
