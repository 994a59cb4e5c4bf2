-- Exports that are delivered to a bucket.

-- The connection, the address that it had when the export was asked for, the bucket and the key.
-- No foreign key: an export does not keep a connection from being deleted.
ALTER TABLE exports ADD COLUMN delivery json;
