name: domains
description: Your own host names, verified by DNS and routed to a site or a QR workspace.
meters: [verified_domains]

plans:
  - name: starter
    description: A few names.
    limits: {domains: 5}
  - name: scale
    description: A name for each of your own customers.
    limits: {domains: 5000}

blueprint:
  resources: {}
