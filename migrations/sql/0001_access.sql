-- Accounts, tokens, keys, secrets, and what the write path records.

CREATE TABLE accounts (
    id         uuid PRIMARY KEY,
    name       text NOT NULL CONSTRAINT accounts_name_unique UNIQUE,
    revision   bigint NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE tokens (
    id         uuid PRIMARY KEY,
    name       text NOT NULL,
    -- SHA-256 of the bearer secret.
    hash       bytea NOT NULL CONSTRAINT tokens_hash_unique UNIQUE,
    operator   boolean NOT NULL,
    scopes     text[] NOT NULL,
    revoked_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE token_accounts (
    token_id   uuid NOT NULL REFERENCES tokens,
    account_id uuid NOT NULL REFERENCES accounts,
    -- The first is the token's home account.
    position   integer NOT NULL,
    PRIMARY KEY (token_id, account_id)
);

-- Keys that encrypt and sign data, each encrypted under a master key.
CREATE TABLE data_keys (
    version    smallint PRIMARY KEY,
    sealed_key bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE secrets (
    id           uuid PRIMARY KEY,
    account_id   uuid NOT NULL REFERENCES accounts,
    name         text NOT NULL,
    sealed_value bytea NOT NULL,
    revision     bigint NOT NULL DEFAULT 1,
    created_at   timestamptz NOT NULL DEFAULT now(),
    updated_at   timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT secrets_name_unique UNIQUE (account_id, name),
    CONSTRAINT secrets_of_account UNIQUE (account_id, id)
);

CREATE TABLE idempotency_keys (
    token_id     uuid NOT NULL,
    key          text NOT NULL,
    request_hmac bytea NOT NULL,
    -- Null until the write ends, and for a reply that holds a secret.
    reply        json,
    created_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (token_id, key)
);

CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);

-- A feed: `position` is 0 until the sequencer numbers the row.
CREATE TABLE audit_events (
    -- The nil UUID for an action on the whole installation.
    account_id uuid NOT NULL,
    position   bigint NOT NULL DEFAULT 0,
    id         uuid NOT NULL,
    actor_id   uuid,
    actor      text NOT NULL,
    service    text NOT NULL,
    action     text NOT NULL,
    target     text NOT NULL,
    outcome    text NOT NULL CONSTRAINT audit_events_outcome CHECK (outcome IN ('allowed', 'denied')),
    detail     text,
    request_id uuid NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (account_id, position, id)
);
