name: storage
description: Private buckets on an S3-compatible store, reached by presigned URLs.
lifecycle: available
meters: [presigned_urls, bucket_hours]

plans:
  - name: starter
    description: For one application's files.
    features: [buckets]
    limits: {buckets: 3, presigned_urls: 100000}
    variables: {connection: storage}
  - name: team
    description: For many applications, with old versions kept.
    features: [buckets, versioning]
    limits: {buckets: 500}
    variables: {connection: storage}

blueprint:
  variables:
    # The `s3` connection, in the hosting account, on which new buckets are made.
    connection: {type: string}
  resources: {}
