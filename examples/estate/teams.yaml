# A schema and a login for each team, in the platform's database.
#
#   keelson apply examples/estate/teams.yaml
#   keelson apply examples/estate/teams.yaml --replace 'teams[billing].app.password'
#   keelson apply examples/estate/teams.yaml --var env=prod
#   keelson history teams
#   keelson rollback teams --to REVISION
name: teams

variables:
  env: {type: string, default: dev}
  teams:
    type: map
    default:
      billing: {analysts: true}
      search: {analysts: false}

blueprints:
  platform: platform

resources:
  teams:
    module: ./modules/team.yaml
    for_each: ${var.teams}
    inputs:
      name: ${each.key}
      env: ${var.env}
      analysts: ${each.value.analysts}
      database: ${blueprint.platform.database}
      address: ${blueprint.platform.address}

outputs:
  billing_url: ${teams[billing].url}
  billing_analyst: ${teams[billing].analyst} # Null outside prod.
