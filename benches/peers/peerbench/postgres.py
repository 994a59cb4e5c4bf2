"""The one private PostgreSQL that every system uses, with its durability left on."""

import os
import pwd
import secrets
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg

from .processes import free_port, output, started, until
from .samples import expect

Connection = psycopg.Connection[tuple[Any, ...]]


def scalar(connection: Connection, query: str, *values: object) -> Any:  # noqa: ANN401
    row = connection.execute(query, values or None).fetchone()
    return row[0] if row else None


class Postgres:
    admin: Connection
    pid: int

    def __init__(self) -> None:
        self.programs = _find_programs()
        self.port = free_port()
        self.password = secrets.token_hex(16)

    def url(self, database: str, user: str = "bench") -> str:
        address = f"127.0.0.1:{self.port}"
        return f"postgresql://{user}:{self.password}@{address}/{database}?sslmode=disable"

    def connect(self, database: str) -> Connection:
        return psycopg.connect(self.url(database, "postgres"), autocommit=True)

    def accepts(self) -> bool:
        with suppress(psycopg.OperationalError), self.connect("postgres"):
            return True
        return False

    @contextmanager
    def database(self) -> Iterator[str]:
        name = f"bench_{secrets.token_hex(4)}"
        self.admin.execute(f"CREATE DATABASE {name} OWNER bench")
        # No system pays for writing out its predecessor's pages.
        self.admin.execute("CHECKPOINT")
        try:
            yield name
        finally:
            self.admin.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def roles(self, prefix: str) -> set[str]:
        query = "SELECT rolname FROM pg_roles WHERE starts_with(rolname, %s)"
        return {name for (name,) in self.admin.execute(query, [prefix])}

    @contextmanager
    def role_prefix(self) -> Iterator[str]:
        """Roles belong to the whole server, so each run names its own and drops them after."""
        prefix = f"r{secrets.token_hex(4)}_"
        try:
            yield prefix
        finally:
            if names := self.roles(prefix):
                self.admin.execute(f"DROP ROLE {', '.join(names)}")


def _find_programs() -> Path:
    if chosen := os.environ.get("KEELSON_PG_BIN"):
        return Path(chosen)
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    if debian := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(debian, key=lambda path: float(path.parts[-3])).parent
    raise SystemExit("PostgreSQL was not found: install it, or set KEELSON_PG_BIN")


def _unprivileged_user() -> pwd.struct_passwd | None:
    if os.geteuid() != 0:
        return None
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")


@contextmanager
def private_postgres(scratch: Path) -> Iterator[Postgres]:
    server, user, home = Postgres(), _unprivileged_user(), scratch / "postgres"
    home.mkdir(mode=0o700)
    (home / "password").write_text(server.password)
    if user:
        scratch.chmod(0o711)
        for path in (home, home / "password"):
            os.chown(path, user.pw_uid, user.pw_gid)
    # SCRAM's deliberate slowness would count against a peer that reconnects often.
    options = ["-U", "postgres", "-A", "md5", "--pwfile=password", "-E", "UTF8", "--no-locale"]
    output([server.programs / "initdb", "-D", "data", *options], cwd=home, user=user)
    settings = [
        f"--port={server.port}",
        "--listen_addresses=127.0.0.1",
        "--unix_socket_directories=",
        "--max_connections=200",
        "--shared_preload_libraries=pg_stat_statements",
    ]
    command = [str(server.programs / "postgres"), "-D", "data", *settings]
    with (
        (scratch / "postgres.log").open("wb") as log,
        started(command, cwd=home, user=user, stderr=log, stop=signal.SIGQUIT) as process,
    ):
        until("PostgreSQL", server.accepts, process)
        server.pid = process.pid
        with server.connect("postgres") as server.admin:
            server.admin.execute("CREATE EXTENSION pg_stat_statements")
            server.admin.execute(f"CREATE ROLE bench LOGIN CREATEDB PASSWORD '{server.password}'")
            for setting in ("fsync", "synchronous_commit", "full_page_writes"):
                expect(setting, scalar(server.admin, f"SHOW {setting}"), "on")
            yield server
