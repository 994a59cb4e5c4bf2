terraform {
  required_providers {
    local  = { source = "registry.terraform.io/hashicorp/local" }
    null   = { source = "registry.terraform.io/hashicorp/null" }
    random = { source = "registry.terraform.io/hashicorp/random" }
    time   = { source = "registry.terraform.io/hashicorp/time" }
    tls    = { source = "registry.terraform.io/hashicorp/tls" }
  }
}

provider "random" {
  alias = "other"
}

variable "api_key" {
  default   = "a key that only a variable marks"
  sensitive = true
}

resource "random_password" "db" {
  length  = 20
  special = false
}

resource "random_pet" "host" {
  count    = 2
  provider = random.other
  keepers  = { template = "$${literal}" }
}

resource "tls_private_key" "ca" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  validity_period_hours = 1000
  allowed_uses          = ["cert_signing"]
  subject {
    common_name = random_pet.host[0].id
  }
}

data "tls_public_key" "ca" {
  private_key_pem = tls_private_key.ca.private_key_pem
}

resource "local_file" "settings" {
  filename = abspath("settings.env")
  content  = "PASSWORD=${random_password.db.result}\n"
}

resource "null_resource" "deploy" {
  triggers = {
    key         = var.api_key
    fingerprint = data.tls_public_key.ca.public_key_fingerprint_md5
  }
}

resource "time_offset" "expiry" {
  offset_days = 3
  triggers    = { secret = "not the name of one" }
}

resource "terraform_data" "marker" {}

module "site" {
  source     = "./site"
  for_each   = toset(["eu.west", "us \"east\""])
  depends_on = [time_offset.expiry]
}

output "password" {
  value     = random_password.db.result
  sensitive = true
}

output "hosts" {
  value = random_pet.host[*].id
}
