"""Uses the package `keelson_client`, which openapi-python-client has just made."""

import importlib
import json
import os
from pathlib import Path

from keelson_client import AuthenticatedClient
from keelson_client.api.operations import (
    approve_operation,
    get_operation,
    list_children,
    submit_operation,
)
from keelson_client.api.qr import get_qr_code_png, list_qr_codes, list_qr_workspaces
from keelson_client.models import Decision, Operation, Problem, Status, Submission

for methods in json.loads(Path("openapi.json").read_text())["paths"].values():
    for route in methods.values():
        tag = route["tags"][0].replace("-", "_")
        importlib.import_module(f"keelson_client.api.{tag}.{route['operationId']}")

client = AuthenticatedClient(os.environ["KEELSON_URL"], token=os.environ["KEELSON_TOKEN"])
graph = Submission(
    kind="group",
    children=[
        Submission(kind="approval", name="gate"),
        Submission(kind="echo", name="last", input_={"n": 1}, depends_on=["gate"]),
    ],
)
started = submit_operation.sync(client=client, body=graph, idempotency_key="once")
assert submit_operation.sync(client=client, body=graph, idempotency_key="once").id == started.id
assert get_operation.sync(started.id, client=client, wait=0.1).finished_at is None

gate, last = list_children.sync(started.id, client=client).items
assert isinstance(gate, Operation), type(gate)
approve_operation.sync(gate.id, client=client, body=Decision())
ended = get_operation.sync(started.id, client=client, wait=60)
assert (ended.status, ended.progress.succeeded) == (Status.SUCCEEDED, 2), ended
assert get_operation.sync(last.id, client=client).output == {"n": 1}

refused = submit_operation.sync(client=client, body=Submission(kind="ehco"))
assert isinstance(refused, Problem) and refused.errors[0].pointer == "/kind", refused

[workspace] = list_qr_workspaces.sync(client=client).items
[code] = list_qr_codes.sync(workspace.id, client=client).items
image = get_qr_code_png.sync_detailed(workspace.id, code.id, client=client)
assert image.content.startswith(b"\x89PNG"), image
