"""A minimal keep-alive HTTP client. It shares the cores with Keelson, so it does little."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from .samples import expect

Json = dict[str, Any]


@dataclass
class Client:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    token: str

    async def call(self, path: str, body: Json | None = None, headers: str = "") -> Json:
        """Sends a POST if there is a body, and otherwise a GET."""
        payload = b"" if body is None else json.dumps(body, separators=(",", ":")).encode()
        self.writer.write(
            f"{'GET' if body is None else 'POST'} /v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(payload)}\r\n{headers}\r\n".encode()
            + payload
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = head.partition(b"\r\ncontent-length:")[2].partition(b"\r")[0]
        reply = await (self.reader.readexactly(int(length)) if length else self._chunks())
        if head[9:10] != b"2":
            raise RuntimeError(f"{path} answered {head[9:12].decode()}: {reply[:500].decode()}")
        parsed: Json = json.loads(reply)
        return parsed

    async def _chunks(self) -> bytes:
        chunks = []
        while size := int(await self.reader.readline(), 16):
            chunks.append((await self.reader.readexactly(size + 2))[:-2])
        await self.reader.readline()
        return b"".join(chunks)

    async def finish(self, operation: Json) -> Json:
        while operation["status"] in ("waiting", "queued", "running"):
            operation = await self.call(f"operations/{operation['id']}?wait=60")
        expect(f"the status of {operation['id']}", operation["status"], "succeeded")
        return operation

    async def run(self, operation: Json) -> Json:
        return await self.finish(await self.call("operations?wait=60", operation))


@asynccontextmanager
async def connected(port: int, token: str) -> AsyncIterator[Client]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        yield Client(reader, writer, token)
    finally:
        writer.close()
