name: sites
description: Static sites, with a preview for each upload, reviewed promotion and rollback.
meters: [deployments, bytes_served]

plans:
  - name: starter
    description: A few small sites. It stores 256 MiB, and serves 100 GiB a month.
    limits: {sites: 3, site_bytes: 268435456, deployments: 300, bytes_served: 107374182400}
  - name: scale
    description: Many sites. It stores 20 GiB, and serves without a limit.
    limits: {sites: 1000, site_bytes: 21474836480, deployments: 30000}

blueprint:
  resources: {}
