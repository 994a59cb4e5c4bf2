variables: # A plan gives their values. Types: string, number, integer, bool, list, map.
  env: {type: string, default: dev}
  teams: {type: list, default: [billing, search]}
resources: # What is in state and no longer here is deleted.
  password:
    kind: core.password
  app:
    kind: postgres.role
    connection: local # A stored connection of the kind's connection_type; `list` shows them.
    spec:
      name: app_${var.env}
      login: true
      password: ${password.value} # Or a stored one, as {secret: NAME}. Never a literal.
  db:
    kind: postgres.database
    connection: local
    protect: true # Blocks any plan that would delete or replace it.
    spec:
      name: app_${var.env}
      owner: ${app.name} # A reference also orders the work, as `depends_on: [app]` would.
  schemas: # One for each item, named like schemas[billing].
    kind: postgres.schema
    connection: local
    for_each: ${var.teams}
    when: {not: {equals: ["${var.env}", test]}} # Or a boolean, or all: [...], any: [...].
    spec: {database: "${db.name}", name: "${each.key}"} # Inside { }, quote references.
outputs: # There are no functions.
  database: ${db.name}
