variable "second" {
  default = false
}

variable "host" {
  type = string
}

resource "keelson_site" "it" {
  name        = "docs"
  description = var.second ? "The manual" : null
}

resource "keelson_deployment" "it" {
  site_id = keelson_site.it.id
  files   = { "index.html" = var.second ? "two" : "one" }
  promote = true
}

resource "keelson_domain" "it" {
  name    = upper(var.host)
  site_id = keelson_site.it.id
  verify  = var.second
}
