"""Connects the official MCP client to Keelson, and makes the calls that arrive on stdin.

Usage: client.py (stdio BINARY | http) MODE. It prints the revision and the tools. Then each line
in is [tool, arguments], and each line out is that call's result.
"""

import asyncio
import json
import os
import sys
from contextlib import AsyncExitStack

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


def dump(model):
    return model.model_dump(mode="json", by_alias=True)


async def main():
    url, token = os.environ["KEELSON_URL"], os.environ["KEELSON_TOKEN"]
    async with AsyncExitStack() as stack:
        if sys.argv[1] == "stdio":
            env = {"KEELSON_URL": url, "KEELSON_TOKEN": token}
            server = StdioServerParameters(command=sys.argv[2], args=["mcp"], env=env)
        else:
            headers = {"Authorization": f"Bearer {token}"}
            http = httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False)
            await stack.enter_async_context(http)
            server = streamable_http_client(f"{url}/mcp", http_client=http)
        client = await stack.enter_async_context(Client(server, mode=sys.argv[-1]))
        tools = [dump(tool) for tool in (await client.list_tools()).tools]
        print(json.dumps({"revision": client.protocol_version, "tools": tools}), flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            print(json.dumps(dump(await client.call_tool(*json.loads(line)))), flush=True)


asyncio.run(main())
