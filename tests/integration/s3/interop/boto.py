"""Answers each line `[action, arguments]` with a line that holds what boto3 got."""

import hashlib
import json
import sys

import boto3
import botocore

endpoint, region, key_id, secret = sys.argv[1:]
s3 = boto3.client(
    "s3",
    endpoint_url=endpoint,
    region_name=region,
    aws_access_key_id=key_id,
    aws_secret_access_key=secret,
    config=botocore.config.Config(proxies={}),
)

for line in sys.stdin:
    action, arguments = json.loads(line)
    try:
        answer = getattr(s3, action)(**arguments)
        if "Body" in answer:
            answer["Body"] = hashlib.sha256(answer["Body"].read()).hexdigest()
    except botocore.exceptions.ClientError as error:
        answer = error.response
    print(json.dumps(answer, default=str), flush=True)
