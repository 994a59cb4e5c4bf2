"""Starts programs so that none outlives the benchmark, and reads their usage from /proc."""

import os
import pwd
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

Process = subprocess.Popen[bytes]
Command = Sequence[str | Path]
PATIENCE = 300
# The caller's own settings for these programs must not reach a measured one.
_SETTINGS = ("KEELSON_", "PG", "DBOS", "TF_", "TOFU_", "TEMPORAL_", "GRAPHILE_", "OTEL_")


@contextmanager
def started(
    command: Command,
    env: Mapping[str, str] | None = None,
    *,
    cwd: Path | None = None,
    user: pwd.struct_passwd | None = None,
    stdout: int | IO[bytes] = subprocess.DEVNULL,
    stderr: int | IO[bytes] | None = None,
    stop: signal.Signals = signal.SIGKILL,
) -> Iterator[Process]:
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(_SETTINGS)}
    with subprocess.Popen(
        command,
        env={**inherited, **(env or {})},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=stderr,
        user=user.pw_uid if user else None,
        group=user.pw_gid if user else None,
        extra_groups=[] if user else None,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            kill(process, stop)


def kill(process: Process, stop: signal.Signals = signal.SIGKILL) -> None:
    """Ends a process and its group, which holds children such as OpenTofu's providers."""
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, stop)
        process.wait()


def output(
    command: Command,
    env: Mapping[str, str] | None = None,
    *,
    cwd: Path | None = None,
    user: pwd.struct_passwd | None = None,
) -> str:
    pipe = subprocess.PIPE
    with started(command, env, cwd=cwd, user=user, stdout=pipe, stderr=pipe) as process:
        out, errors = process.communicate(timeout=PATIENCE)
    if process.returncode:
        said = (errors or out).decode()[-2000:]
        raise RuntimeError(f"{Path(command[0]).name} exited with {process.returncode}: {said}")
    return out.decode()


def until(what: str, ready: Callable[[], object], process: Process, pause: float = 0.02) -> None:
    deadline = time.monotonic() + 60
    while True:
        # Read first: a process may bring the condition about and then end.
        ended = process.poll() is not None
        if ready():
            return
        if ended or time.monotonic() > deadline:
            raise RuntimeError(f"gave up waiting for {what}")
        time.sleep(pause)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def cpu_seconds(pid: int) -> float:
    """The CPU time of a process and its children, both living and ended."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if pid in (int(path.parent.name), int(fields[1])):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def memory_mib(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024
