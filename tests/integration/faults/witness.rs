//! A log of every change of stage and of the process that made it, kept by PostgreSQL itself, so
//! that the checker need not take the engine's word for what happened.

use keelson_testkit::unique;

use crate::harness::{Database, Process};

// `tick` orders rows that were written under the same lock. Within one `commit` it means nothing.
const TRIGGERS: &str = "
    CREATE TABLE witnessed (
        tick         bigint GENERATED ALWAYS AS IDENTITY,
        commit       bigint NOT NULL DEFAULT txid_current(),
        process      text NOT NULL DEFAULT current_setting('witness.process'),
        operation_id uuid NOT NULL,
        before       text,
        after        text NOT NULL
    );
    CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO witnessed (operation_id, before, after) VALUES (NEW.id, OLD.stage, NEW.stage);
        RETURN NULL;
    END $$;
    CREATE TRIGGER witness_insert AFTER INSERT ON operations FOR EACH ROW
        WHEN (NEW.stage NOT IN ('parent', 'dependencies'))
        EXECUTE FUNCTION witness();
    CREATE TRIGGER witness_update AFTER UPDATE ON operations FOR EACH ROW
        WHEN ((OLD.stage, OLD.worker_id, OLD.epoch, OLD.finished_at)
              IS DISTINCT FROM (NEW.stage, NEW.worker_id, NEW.epoch, NEW.finished_at))
        EXECUTE FUNCTION witness()";

/// From now on, only processes started by [`spawn`] can move an operation.
pub async fn install(database: &Database) {
    database.execute(TRIGGERS).await;
    database.execute(super::lanes::TRIGGERS).await;
}

/// Starts a process whose writes are logged under a name of its own, which begins with its role.
pub async fn spawn(database: &Database, role: &str, settings: &[(&str, &str)]) -> Process {
    let options = format!("-c witness.process={}", unique(role));
    let named = [("PGOPTIONS", options.as_str()), ("KEELSON_LOG", "info")];
    database.spawn(role, &[&named, settings].concat()).await
}
