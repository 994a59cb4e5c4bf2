-- The plugin that a connection runs, and the kinds that it brings.

ALTER TABLE connections
    -- The exact version and its checksums; null until a worker has found the plugin.
    ADD COLUMN plugin_pin          json,
    -- The operation that last tried it. Retention may have removed that since.
    ADD COLUMN plugin_operation_id uuid;

-- A copy of each pinned plugin's schemas, for API processes, which run no plugins.
CREATE TABLE plugin_kinds (
    account_id    uuid NOT NULL,
    connection_id uuid NOT NULL,
    name          text COLLATE "C" NOT NULL,
    info          json NOT NULL,
    PRIMARY KEY (connection_id, name),
    FOREIGN KEY (account_id, connection_id) REFERENCES connections (account_id, id) ON DELETE CASCADE
);

CREATE INDEX plugin_kinds_by_name ON plugin_kinds (account_id, name, connection_id);
