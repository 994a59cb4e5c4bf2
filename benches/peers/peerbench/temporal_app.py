"""The workloads in Temporal, as a program of its own that prints one JSON line for each run."""

import asyncio
import json
import sys
import time
from datetime import timedelta
from uuid import uuid4

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from .rows import IN_FLIGHT
from .samples import IDLE_GAP, Sample, expect, percentiles


@activity.defn
async def echo(n: int) -> int:
    return n


@workflow.defn
class Sequence:
    @workflow.run
    async def run(self, length: int) -> list[int]:
        limit = timedelta(minutes=1)
        return [
            await workflow.execute_activity(echo, n, start_to_close_timeout=limit)
            for n in range(length)
        ]


async def _measure(client: Client, work: str, size: int) -> Sample:
    slots = asyncio.Semaphore(IN_FLIGHT)

    async def run(length: int) -> float:
        async with slots:
            submitted = time.perf_counter()
            result = await client.execute_workflow(
                Sequence.run, length, id=str(uuid4()), task_queue="bench", request_eager_start=True
            )
            expect("the result", result, list(range(length)))
            return time.perf_counter() - submitted

    if work == "chain":
        return {"seconds": await run(size)}
    if work == "runs":
        began = time.perf_counter()
        await asyncio.gather(*(run(3) for _ in range(size)))
        return {"seconds": time.perf_counter() - began}
    seconds = []
    for _ in range(size):
        await asyncio.sleep(IDLE_GAP)
        seconds.append(await run(1))
    return percentiles(seconds)


async def main(address: str, work: str, size: str, runs: str) -> None:
    client = await Client.connect(address)
    async with Worker(
        client,
        task_queue="bench",
        workflows=[Sequence],
        activities=[echo],
        workflow_runner=UnsandboxedWorkflowRunner(),
    ):
        await _measure(client, work, 4)
        for _ in range(int(runs)):
            print(json.dumps(await _measure(client, work, int(size))))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
