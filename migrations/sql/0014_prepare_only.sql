-- Tokens whose outside effects always wait for review.

ALTER TABLE tokens ADD COLUMN prepare_only boolean NOT NULL DEFAULT false;
ALTER TABLE service_tokens ADD COLUMN prepare_only boolean NOT NULL DEFAULT false;
