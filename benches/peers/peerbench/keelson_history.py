"""An installation whose database already holds many ended operations."""

import asyncio
from functools import cache

from . import keelson_graphs as graphs
from .bench import Bench
from .keelson_installation import Installation, installed
from .postgres import scalar
from .rows import STORED
from .samples import expect

_SEED_RUNS = 250
_COLUMNS = """
    SELECT quote_ident(attname) FROM pg_attribute
    WHERE attrelid = 'operations'::regclass AND attnum > 0
        AND NOT attisdropped AND attgenerated = '' AND attidentity = ''
"""


def _moved(identifier: str) -> str:
    # IDs begin with their time. The copy's number there makes it unique, and older than real work.
    return f"overlay({identifier}::text PLACING lpad(to_hex(copy), 8, '0') FROM 1)::uuid"


def _copied(column: str) -> str:
    if column in ("id", "root_id", "parent_id"):
        return _moved(column)
    if column in ("depends_on", "dependants"):
        return f"(SELECT array_agg({_moved('other')}) FROM unnest({column}) other)"
    return column


@cache
def with_history(bench: Bench) -> Installation:
    keelson = bench.lasting.enter_context(installed(bench))
    with keelson.process("serve"):
        asyncio.run(graphs.runs(keelson, _SEED_RUNS))
    wanted = bench.scaled(STORED)
    copies = (wanted - 1) // scalar(keelson.sql, "SELECT count(*) FROM operations")
    columns = [name for (name,) in keelson.sql.execute(_COLUMNS)]
    keelson.sql.execute(f"""
        WITH seeds AS MATERIALIZED (TABLE operations)
        INSERT INTO operations ({", ".join(columns)})
        SELECT {", ".join(map(_copied, columns))}
        FROM generate_series(1, {copies}) copy,
            LATERAL (SELECT * FROM seeds WHERE copy > 0 ORDER BY id) seed
    """)
    keelson.sql.execute("VACUUM ANALYZE")
    keelson.sql.execute("CHECKPOINT")
    ended = scalar(keelson.sql, "SELECT count(*) FROM operations WHERE status = 'succeeded'")
    expect(f"at least {wanted} operations stored", ended >= wanted, True)
    return keelson
