"""Times a piece of Keelson's work, and notes what it cost."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from .keelson_installation import Installation
from .postgres import scalar
from .processes import cpu_seconds
from .samples import Sample

_TOP_STATEMENTS = r"""
    SELECT format('%s ms, %s calls, %s rows, %s KiB of WAL: %s',
        round(total_exec_time), calls, rows, round(wal_bytes / 1024),
        left(regexp_replace(query, '\s+', ' ', 'g'), 240))
    FROM pg_stat_statements WHERE query NOT LIKE '%pg_stat_statements%'
    ORDER BY total_exec_time DESC LIMIT 8
"""


def _counters(keelson: Installation) -> Sample:
    postgres = keelson.bench.postgres
    # Transaction IDs count just the commits that write, and unlike pg_stat_database do not lag.
    commits = "SELECT pg_snapshot_xmax(pg_current_snapshot())::text"
    return {
        "commits": float(scalar(postgres.admin, commits)),
        "wal_bytes": float(scalar(postgres.admin, "SELECT pg_current_wal_insert_lsn() - '0/0'")),
        "keelson_cpu": cpu_seconds(keelson.server.pid),
        "postgres_cpu": cpu_seconds(postgres.pid),
    }


@contextmanager
def timed(keelson: Installation, steps: int) -> Iterator[Sample]:
    admin = keelson.bench.postgres.admin
    admin.execute("SELECT pg_stat_statements_reset()")
    sample: Sample = {"steps": steps}
    before = _counters(keelson)
    driver, began = time.process_time(), time.perf_counter()
    yield sample
    sample["seconds"] = time.perf_counter() - began
    sample["driver_cpu"] = time.process_time() - driver
    sample.update({name: value - before[name] for name, value in _counters(keelson).items()})
    keelson.statements = [line for (line,) in admin.execute(_TOP_STATEMENTS)]


def describe(samples: list[Sample], statements: list[str]) -> str:
    """The cost of the last run."""
    last = samples[-1]
    if "commits" not in last:
        return ""
    return (
        f"  last run {last['seconds']:.3f} s; for each step {last['commits'] / last['steps']:.3f} "
        f"commits and {last['wal_bytes'] / last['steps']:,.0f} bytes of WAL\n"
        f"  CPU seconds: Keelson {last['keelson_cpu']:.2f}, PostgreSQL {last['postgres_cpu']:.2f}, "
        f"driver {last['driver_cpu']:.2f}\n" + "".join(f"    {line}\n" for line in statements)
    )
