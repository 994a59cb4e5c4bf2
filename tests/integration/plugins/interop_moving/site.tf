terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}

resource "random_id" "name" {
  for_each    = { short = 4, long = 8 }
  byte_length = each.value
}
