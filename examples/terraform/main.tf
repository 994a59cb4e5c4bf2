# Onboards a tenant, and sets up a nightly job of the platform's own. With `keelson dev` running:
#
#   keelson terraform install
#   tofu init && tofu apply
#   keelson review "$(tofu output -raw activation_packet)"

terraform {
  required_providers {
    keelson = { source = "keelson.internal/keelson/keelson" }
  }
}

# It takes KEELSON_URL and KEELSON_TOKEN, or else finds `keelson dev`.
provider "keelson" {}

resource "keelson_account" "acme" {
  name         = "acme"
  display_name = "Acme"
}

resource "keelson_membership" "deployer" {
  account_id     = keelson_account.acme.id
  principal      = "deployer"
  principal_type = "agent"
  role           = "operator"
}

resource "keelson_account_service" "database" {
  account_id = keelson_account.acme.id
  service    = "postgres"
}

# Nothing is provisioned until a reviewer approves and executes this.
resource "keelson_activation_packet" "database" {
  account_id         = keelson_account.acme.id
  account_service_id = keelson_account_service.database.id
  note               = "The database of Acme's shop."

  # An approval covers the account's members, so they come first.
  depends_on = [keelson_membership.deployer]

  # A change of plan takes a new activation.
  lifecycle {
    replace_triggered_by = [keelson_account_service.database.plan]
  }
}

resource "keelson_queue" "reports" {
  name        = "reports"
  concurrency = 2
}

resource "keelson_schedule" "nightly_report" {
  name      = "nightly-report"
  cron      = "30 2 * * *"
  time_zone = "Europe/Berlin"
  operation = jsonencode({
    kind  = "task"
    queue = keelson_queue.reports.name
    input = { due = "$${scheduled_at}" }
  })
}

data "keelson_entitlements" "database" {
  account_id         = keelson_account.acme.id
  account_service_id = keelson_account_service.database.id
}

output "activation_packet" {
  value = keelson_activation_packet.database.review_packet_id
}

output "limits" {
  value = { for name, allowance in data.keelson_entitlements.database.limits : name => allowance.limit }
}
