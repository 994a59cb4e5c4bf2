# A landing page, a QR code that leads to it, and a function to check sign-ups.
# It needs the services `sites`, `qr` and `functions`; see docs/hosted.md.
name: launch

variables:
  headline: {type: string, default: We open on Monday}

resources:
  site:
    kind: sites.site
    connection: hosted
    spec: {name: launch}
  page:
    kind: sites.deployment
    connection: hosted
    spec:
      site_id: ${site.id}
      promote: true
      files:
        index.html: <!doctype html><title>Launch</title><h1>${var.headline}</h1>

  links:
    kind: qr.workspace
    connection: hosted
    spec: {name: launch}
  poster:
    kind: qr.code
    connection: hosted
    spec:
      workspace_id: ${links.id}
      label: Poster
      destination: ${site.url}

  check:
    kind: functions.function
    connection: hosted
    spec:
      name: check-sign-up
      source: |
        export default ({ email }) => ({ valid: /^[^@\s]+@[^@\s]+$/.test(email) });

outputs:
  preview: ${page.preview_url}
  link: ${poster.short_url}
