-- A record that a hosted service adds to, until its hour ends or a billing request takes it.
ALTER TABLE usage_records ADD COLUMN is_tally boolean NOT NULL DEFAULT false;
