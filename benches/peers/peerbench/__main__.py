"""Runs Keelson and its peers one after the other, on one private PostgreSQL."""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from . import keelson, keelson_profile, opentofu, peers, report
from .bench import Bench
from .postgres import private_postgres, scalar
from .processes import output
from .results import Measurement, Results
from .rows import ROWS, STORED, SYSTEMS, Row
from .samples import Sample

_HERE = Path(__file__).resolve().parents[1]
_PEERS: dict[str, Callable[[Bench, str, int, int], list[Sample]]] = {
    "dbos": peers.dbos,
    "graphile": partial(peers.graphile, "default"),
    "graphile-batched": partial(peers.graphile, "batched"),
    "opentofu": opentofu.measure,
    "pgbench": peers.pgbench,
    "temporal": peers.temporal,
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benches/peers/run", description=__doc__)
    add = parser.add_argument
    add("--keelson", type=Path, metavar="PATH", help="this binary, instead of a release build")
    add("--only", nargs="+", choices=ROWS, default=list(ROWS), metavar="ROW", help="%(choices)s")
    add("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS, metavar="S", help="%(choices)s")
    add("--scale", type=float, default=1, help="multiplies every size, for a smoke run")
    add("--runs", type=int, default=3, help="runs for each median (default: 3)")
    add("--profile", action="store_true", help="print what each of Keelson's rows cost")
    add("--out", type=Path, default=_HERE / "out", help="the folder for the results")
    add("--cache", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.runs < 1 or not 0 < options.scale <= 1:
        parser.error("--runs must be at least 1, and --scale above 0 and at most 1")
    if options.keelson and not options.keelson.is_file():
        parser.error(f"{options.keelson} is not a file")
    return options


def _build() -> Path:
    root = _HERE.parents[1]
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=root, check=True)
    found = output(["cargo", "metadata", "--no-deps", "--format-version=1"], cwd=root)
    return Path(json.loads(found)["target_directory"]) / "release/keelson"


def _setup(bench: Bench, runs: int) -> dict[str, str]:
    package = bench.cache / "node/node_modules/graphile-worker/package.json"
    programs = {
        record["name"]: record["version"]
        for path in (bench.cache / "conda/conda-meta").glob("*.json")
        if (record := json.loads(path.read_text()))
    }
    return {
        "runs": str(runs),
        "scale": f"{bench.scale:g}",
        "operations in the stored history": f"{bench.scaled(STORED):,}",
        "cores": str(len(os.sched_getaffinity(0))),
        "PostgreSQL": scalar(bench.postgres.admin, "SHOW server_version").split()[0],
        "DBOS": version("dbos"),
        "graphile-worker": json.loads(package.read_text())["version"],
        "OpenTofu": programs["opentofu"],
        "Temporal CLI": programs["temporalio-cli"],
    }


def _measure(bench: Bench, row: Row, system: str, runs: int) -> Measurement:
    size = bench.scaled(row.size)
    runs = 1 if system in row.once else runs
    if system == "keelson":
        return Measurement(size, *keelson.measure(bench, row, size, runs))
    if system == "temporal" and row.work != "chain":
        # No ratio is drawn from Temporal, and the full size would take minutes.
        size = bench.scaled(row.size // 10)
    return Measurement(size, _PEERS[system](bench, row.work, size, runs))


def _run(bench: Bench, options: argparse.Namespace) -> Results:
    results = Results(_setup(bench, options.runs))
    for row in ROWS.values():
        for system in ("keelson", *row.peers):
            if row.name not in options.only or system not in options.systems:
                continue
            began = time.monotonic()
            try:
                found = _measure(bench, row, system, options.runs)
            except Exception as error:
                # The other rows are still worth having. The exit code tells of this one.
                results.failures.append(f"{row.name}, {system}: {type(error).__name__}: {error}")
                print(results.failures[-1], file=sys.stderr)
            else:
                results.rows.setdefault(row.name, {})[system] = found
                took = time.monotonic() - began
                print(f"{row.name}, {system}: done in {took:.1f} s", file=sys.stderr)
                if options.profile:
                    print(keelson_profile.describe(found.samples, found.statements), end="")
                    sys.stdout.flush()
            report.save(results, options.out)
    return results


def main() -> int:
    options = _options()
    binary = options.keelson.resolve() if options.keelson else _build()
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    # /tmp is often in memory, where a commit would cost nothing.
    parent = os.environ.get("TMPDIR", "/var/tmp")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="keelson-peers-", dir=parent)))
        postgres = stack.enter_context(private_postgres(scratch))
        bench = Bench(postgres, binary, options.cache, scratch, options.scale, stack)
        results = _run(bench, options)
        print(f"\n{report.table(results)}")
    return 1 if results.failures else 0


if __name__ == "__main__":
    sys.exit(main())
