# Terraform providers and built-in kinds in one blueprint. With `keelson dev` running:
#
#   keelson connections create random --config '{source: hashicorp/random}'
#   keelson connections create tls --config '{source: hashicorp/tls}'
#   keelson apply examples/plugins.yaml
name: plugins
resources:
  pet:
    kind: terraform.random_pet
    connection: random
    spec:
      separator: _
  password:
    kind: terraform.random_password
    connection: random
    spec:
      length: 24
      special: false
  role:
    kind: postgres.role
    connection: local
    spec:
      name: app_${pet.id}
      login: true
      password: ${password.result}
  key:
    kind: terraform.tls_private_key
    connection: tls
    spec:
      algorithm: ED25519
  certificate:
    kind: terraform.tls_self_signed_cert
    connection: tls
    spec:
      private_key_pem: ${key.private_key_pem}
      subject: # a nested block
        common_name: ${role.name}
      validity_period_hours: 2160
      early_renewal_hours: 720
      allowed_uses: [client_auth, digital_signature]
  public_key:
    kind: terraform.tls_public_key # a data source
    connection: tls
    spec:
      private_key_pem: ${key.private_key_pem}
outputs:
  role: ${role.name}
  password: ${password.result}
  certificate: ${certificate.cert_pem}
  fingerprint: ${public_key.public_key_fingerprint_sha256}
