# A shop's database: an owner to run the application, a schema for each team, and a read-only role.
#
#   keelson dev --apply examples/shop.yaml
#   psql "$(keelson output shop url --reveal)"
name: shop

variables:
  env: {type: string, default: dev}
  teams: {type: list, default: [billing, search]}

resources:
  # Made once, kept encrypted, and never shown in a plan.
  password:
    kind: core.password
    spec:
      length: 32

  owner:
    kind: postgres.role
    connection: local
    spec:
      name: shop_${var.env}
      login: true
      password: ${password.value}

  db:
    kind: postgres.database
    connection: local
    protect: true # A plan that would drop it is blocked.
    spec:
      name: shop_${var.env}
      owner: ${owner.name} # A reference also orders the work: the role comes first.

  schemas:
    kind: postgres.schema
    connection: local
    for_each: ${var.teams}
    spec:
      database: ${db.name}
      name: ${each.key}
      owner: ${owner.name}

  # A group for analysts to join. It reads what the shop publishes in `public`.
  reader:
    kind: postgres.role
    connection: local
    spec:
      name: shop_${var.env}_reader

  reader_connect:
    kind: postgres.grant
    connection: local
    spec:
      role: ${reader.name}
      database: ${db.name}
      privileges: [connect]

  reader_select:
    kind: postgres.grant
    connection: local
    spec:
      role: ${reader.name}
      database: ${db.name}
      schema: public
      on: tables
      privileges: [select]
      future_objects_of: ${owner.name} # Also the tables that later migrations add.

outputs:
  database: ${db.name}
  user: ${owner.name}
  # These two hold the password, so they are hidden until revealed.
  password: ${password.value}
  url: postgres://${owner.name}:${password.value}@${db.host}:${db.port}/${db.name}
