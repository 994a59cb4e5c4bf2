description: A role with a generated password.

variables:
  name: {type: string}

resources:
  password:
    kind: core.password

  role:
    kind: postgres.role
    connection: local
    # Under a new name, the new role takes over what the old one owns before that is dropped.
    create_before_destroy: true
    spec:
      name: ${var.name}
      login: true
      password: ${password.value}

outputs:
  name: ${role.name}
  password: ${password.value}
