-- Retention, key rotation and vacuum.

-- Operations that retention has removed, whose children or events are still to go.
CREATE TABLE expired_operations (
    id uuid PRIMARY KEY
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, vacuum_truncate = off);

-- Null while data may still be sealed under an earlier key, so that a rotation can be resumed.
ALTER TABLE data_keys ADD COLUMN resealed_at timestamptz DEFAULT now();

-- By default vacuum waits until a fifth of a table is dead, which for these is days of history.
-- Truncating takes an exclusive lock, to give back room that they would soon need again.
ALTER TABLE operations SET (
    autovacuum_vacuum_scale_factor = 0.02,
    autovacuum_vacuum_threshold = 10000,
    autovacuum_vacuum_insert_scale_factor = 0.05,
    autovacuum_analyze_scale_factor = 0.05,
    vacuum_truncate = off,
    toast.autovacuum_vacuum_scale_factor = 0.02
);

ALTER TABLE operation_events SET (
    autovacuum_vacuum_scale_factor = 0.02,
    autovacuum_vacuum_threshold = 10000,
    autovacuum_vacuum_insert_scale_factor = 0.05,
    vacuum_truncate = off,
    toast.autovacuum_vacuum_scale_factor = 0.02
);

ALTER TABLE idempotency_keys SET (
    autovacuum_vacuum_scale_factor = 0.05,
    autovacuum_vacuum_threshold = 2000,
    vacuum_truncate = off
);

-- A few rows, rewritten several times a second.
ALTER TABLE workers SET (
    autovacuum_vacuum_scale_factor = 0,
    autovacuum_vacuum_threshold = 500,
    vacuum_truncate = off
);

ALTER TABLE fleet SET (
    autovacuum_vacuum_scale_factor = 0,
    autovacuum_vacuum_threshold = 500,
    vacuum_truncate = off
);

-- A new database must not look as if a scheduler had just been here.
UPDATE fleet SET watched_at = 'epoch' WHERE watched_at = now();
