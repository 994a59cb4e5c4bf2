-- The history of each blueprint's state, and plans that read other blueprints' outputs.

-- Rises whenever the outputs change, which makes the plans that read them stale.
ALTER TABLE blueprints ADD COLUMN outputs_revision bigint NOT NULL DEFAULT 0;

-- For the history: the definition of a `normal` plan, and the variables that are not sensitive.
ALTER TABLE plans
    ADD COLUMN applies_revision_id uuid,
    ADD COLUMN variables           json NOT NULL DEFAULT '{}';

-- One row for each apply that changed a state. It outlives its plan, and holds nothing sensitive.
CREATE TABLE state_versions (
    account_id             uuid NOT NULL,
    blueprint_id           uuid NOT NULL,
    plan_id                uuid NOT NULL,
    -- The state's revision as the apply left it.
    revision               bigint NOT NULL,
    -- All null if a live blueprint's resources were changed in place, with no plan.
    operation_id           uuid,
    actor_id               uuid,
    mode                   text,
    summary                json,
    -- Null also if the mode applies no definition.
    definition_revision_id uuid,
    variables              json NOT NULL,
    shown_outputs          json NOT NULL,
    sensitive_outputs      text[] NOT NULL,
    created_at             timestamptz NOT NULL DEFAULT now(),
    -- When the next apply first changed the state.
    superseded_at          timestamptz,
    PRIMARY KEY (blueprint_id, plan_id),
    FOREIGN KEY (account_id, blueprint_id) REFERENCES blueprints (account_id, id) ON DELETE CASCADE
);

CREATE INDEX state_versions_superseded ON state_versions (superseded_at)
    WHERE superseded_at IS NOT NULL;

-- What each logical name stood for before an apply changed it. An earlier state is the present one
-- with the later applies undone, so history costs as much as what changes.
CREATE TABLE state_priors (
    blueprint_id     uuid NOT NULL,
    plan_id          uuid NOT NULL,
    logical_name     text COLLATE "C" NOT NULL,
    -- Set if this is instead what the apply left, which bookkeeping has rewritten since.
    amended          boolean NOT NULL,
    -- All null if it stood for nothing.
    id               uuid,
    kind             text,
    external_id      text,
    revision         bigint,
    protect          boolean,
    shown_attributes json,
    PRIMARY KEY (blueprint_id, plan_id, logical_name, amended),
    FOREIGN KEY (blueprint_id, plan_id) REFERENCES state_versions ON DELETE CASCADE
);
