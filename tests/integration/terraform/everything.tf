# One resource of every type, each called `it`. `second` changes them all.

variable "second" {
  type    = bool
  default = false
}

locals {
  account = keelson_account.it.id
  edition = var.second ? 2 : 1
}

resource "keelson_account" "it" {
  name           = "acme"
  display_name   = "Acme <${local.edition}> é"
  require_review = var.second ? true : null
}

resource "keelson_membership" "it" {
  account_id    = local.account
  principal     = "Member@Example.com"
  role          = var.second ? "admin" : "viewer"
  service_scope = var.second ? null : ["site", "postgres"]
}

resource "keelson_account_service" "it" {
  account_id = local.account
  service    = "site"
  plan       = var.second ? "large" : null
}

resource "keelson_invite" "it" {
  account_id = local.account
  email      = "guest@example.com"
  role       = var.second ? "viewer" : "admin"
  expires_at = var.second ? "2099-01-01T02:00:00+02:00" : null
}

resource "keelson_service_token" "it" {
  account_id = local.account
  name       = "ci"
  scopes     = var.second ? ["queues:read", "audit:read"] : ["queues:read"]
}

resource "keelson_activation_packet" "it" {
  account_id         = local.account
  account_service_id = keelson_account_service.it.id
  note               = "For the ${keelson_account_service.it.plan} plan"
}

resource "keelson_billing_export_request" "it" {
  account_id         = local.account
  account_service_id = keelson_account_service.it.id
  period_start       = "2020-01-01T00:00:00.000Z"
  format             = var.second ? "jsonl" : null
}

resource "keelson_support_case" "it" {
  account_id         = local.account
  account_service_id = keelson_account_service.it.id
  subject            = "Slow"
  description        = var.second ? null : "Since Monday."
  severity           = var.second ? "high" : null
}

resource "keelson_secret" "it" {
  name  = "api-token"
  value = "hush-secret-${local.edition}"
}

resource "keelson_connection" "it" {
  name        = "shop"
  type        = "http"
  concurrency = var.second ? 3 : null
  config = jsonencode({
    base_url = "http://127.0.0.1:1"
    headers  = { Authorization = { secret = keelson_secret.it.name }, X-Key = "hush-header" }
  })
}

resource "keelson_blueprint" "it" {
  name       = "shop"
  definition = <<-YAML
    variables: {pin: {type: string}}
    resources:
      edition: {kind: core.value, spec: {input: ${local.edition}}}
  YAML
}

resource "keelson_workflow" "it" {
  name       = "greet"
  tags       = var.second ? null : { team = "shop" }
  definition = jsonencode({ StartAt = "A", States = { A = { Type = "Pass", Result = local.edition, End = true } } })
}

resource "keelson_workflow_resource" "it" {
  arn     = "resize"
  queue   = var.second ? keelson_queue.it.name : null
  url     = var.second ? null : "http://127.0.0.1:1/resize"
  headers = var.second ? null : jsonencode({ Authorization = { secret = keelson_secret.it.name } })
}

resource "keelson_access_key" "it" {
  description = "Edition ${local.edition}"
}

resource "keelson_queue" "it" {
  account_id      = local.account
  name            = "images"
  concurrency     = var.second ? null : 4
  rate_per_second = var.second ? 0.1 : 2.5
  lease_seconds   = var.second ? 60 : null
}

resource "keelson_schedule" "it" {
  name             = "nightly"
  cron             = var.second ? null : "0 3 1 1 *"
  interval_seconds = var.second ? 31536000 : null
  operation        = var.second ? null : jsonencode({ kind = "echo", retry = { max_attempts = 2 } })
  drift            = var.second ? keelson_blueprint.it.id : null
  variables        = var.second ? jsonencode({ pin = "hush-pin" }) : null
}

resource "keelson_webhook_endpoint" "it" {
  url         = "http://127.0.0.1:1/hook"
  event_types = var.second ? ["operation.failed", "operation.cancelled"] : ["operation.failed"]
  description = var.second ? null : "Pages the team"
}
