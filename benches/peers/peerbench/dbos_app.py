"""The workloads in DBOS, as a program of its own that prints one JSON line for each run."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
from dbos import DBOS

from .postgres import Connection, scalar
from .samples import IDLE_GAP, Sample, expect, percentiles

# Enough to overlap the commits. More only contend for the interpreter's lock.
_THREADS = 8
_RECORDED = """
    SELECT count(*) FROM dbos.operation_outputs WHERE function_name = 'echo' AND error IS NULL
"""


@DBOS.step()
def echo(n: int) -> int:
    return n


@DBOS.workflow()
def sequence(length: int) -> list[int]:
    return [echo(n) for n in range(length)]


@DBOS.workflow()
def parent(size: int) -> list[list[int]]:
    handles = [DBOS.start_workflow(sequence, 1) for _ in range(size)]
    return [handle.get_result() for handle in handles]


def _measure(sql: Connection, work: str, size: int) -> Sample:
    before = scalar(sql, _RECORDED)
    seconds: list[float] = []
    began = time.perf_counter()
    if work == "runs":
        with ThreadPoolExecutor(_THREADS) as threads:
            results = list(threads.map(sequence, [3] * size))
    elif work == "chain":
        results = [sequence(size)]
    elif work == "children":
        results = parent(size)
    else:
        results = []
        for _ in range(size):
            time.sleep(IDLE_GAP)
            submitted = time.perf_counter()
            results.append(DBOS.start_workflow(sequence, 1).get_result())
            seconds.append(time.perf_counter() - submitted)
    sample = {"seconds": time.perf_counter() - began}
    count, length = {"runs": (size, 3), "chain": (1, size)}.get(work, (size, 1))
    expect("results", results, [list(range(length))] * count)
    expect("recorded steps", scalar(sql, _RECORDED) - before, count * length)
    return sample | (percentiles(seconds) if seconds else {})


def main(url: str, work: str, size: str, runs: str) -> None:
    DBOS(
        config={
            "name": "bench",
            "system_database_url": url,
            "sys_db_pool_size": 20,
            "log_level": "ERROR",
            "enable_otlp": False,
        }
    )
    DBOS.launch()
    try:
        with psycopg.connect(url, autocommit=True) as sql:
            _measure(sql, work, min(int(size), 20))
            for _ in range(int(runs)):
                print(json.dumps(_measure(sql, work, int(size))))
    finally:
        DBOS.destroy()


if __name__ == "__main__":
    main(*sys.argv[1:])
