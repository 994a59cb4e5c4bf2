"""Keelson's workloads of plans and applies."""

import secrets
import time

from .keelson_client import Client, Json
from .keelson_installation import Installation
from .keelson_profile import timed
from .samples import Sample, expect


def _if_match(resource: Json) -> str:
    return f'If-Match: "{resource["revision"]}"\r\n'


async def role_resource(keelson: Installation, client: Client, prefix: str) -> Json:
    name = f"c{secrets.token_hex(4)}"
    config = {"url": keelson.bench.postgres.url("postgres", "postgres")}
    await client.call("connections", {"name": name, "type": "postgres", "config": config})
    return {"kind": "postgres.role", "connection": name, "spec": {"name": prefix + "${each.key}"}}


async def plan(client: Client, blueprint: Json) -> Json:
    path = f"blueprints/{blueprint['id']}/plans?wait=60"
    return await client.call(path, {}, _if_match(blueprint))


async def begin_apply(client: Client, resource: Json, size: int) -> tuple[Json, Json]:
    """Stores and plans a blueprint. Returns it, and the operation that is applying it."""
    definition = {"resources": {"r": resource | {"for_each": [str(n) for n in range(size)]}}}
    name = f"b{secrets.token_hex(4)}"
    blueprint = await client.call("blueprints", {"name": name, "definition": definition})
    made = await plan(client, blueprint)
    path = f"blueprints/{blueprint['id']}/plans/{made['id']}/apply"
    return blueprint, await client.call(path, {}, f"{_if_match(made)}Idempotency-Key: {name}\r\n")


async def state(client: Client, blueprint: Json) -> dict[str, Json]:
    resources: dict[str, Json] = (await client.call(f"blueprints/{blueprint['id']}/state"))[
        "resources"
    ]
    return resources


async def _apply_and_replan(
    keelson: Installation, client: Client, resource: Json, size: int
) -> Sample:
    with timed(keelson, size) as sample:
        blueprint, apply = await begin_apply(client, resource, size)
        await client.finish(apply)
    began = time.perf_counter()
    again = await plan(client, blueprint)
    sample["replan"] = time.perf_counter() - began
    expect("the second plan", (again["changes"], again["summary"]["unchanged"]), ([], size))
    expect("resources in state", len(await state(client, blueprint)), size)
    return sample


async def values(keelson: Installation, size: int) -> Sample:
    resource = {"kind": "core.value", "spec": {"input": "${each.key}"}}
    async with keelson.client() as client:
        return await _apply_and_replan(keelson, client, resource, size)


async def roles(keelson: Installation, size: int) -> Sample:
    postgres = keelson.bench.postgres
    async with keelson.client() as client:
        with postgres.role_prefix() as prefix:
            resource = await role_resource(keelson, client, prefix)
            sample = await _apply_and_replan(keelson, client, resource, size)
            expect("roles", postgres.roles(prefix), {f"{prefix}{n}" for n in range(size)})
    return sample
