name: qr
description: QR codes and short links, whose destinations change only by review.
lifecycle: available
meters: [scans]

plans:
  - name: starter
    description: For a few campaigns.
    features: [workspace, mutations, imports]
    limits: {qr_workspaces: 3, qr_campaigns: 25, qr_codes: 500, scans: 100000}
  - name: business
    description: For many teams, or for codes on products.
    features: [workspace, mutations, imports]
    limits: {qr_workspaces: 1000, qr_campaigns: 10000, qr_codes: 250000, scans: 100000000}

blueprint:
  resources: {}
