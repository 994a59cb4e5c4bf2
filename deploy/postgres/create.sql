-- Makes Keelson's role and database. Run it with psql 15 or newer, as a superuser, with the new
-- role's password in the environment variable DATABASE_PASSWORD.
\set ON_ERROR_STOP on
\getenv password DATABASE_PASSWORD

CREATE ROLE keelson LOGIN PASSWORD :'password';
-- Lets it report other roles' transactions that hold back vacuum.
GRANT pg_read_all_stats TO keelson;

CREATE DATABASE keelson OWNER keelson ENCODING 'UTF8' TEMPLATE template0;
-- The roles that blueprints make may live on this server too.
REVOKE ALL ON DATABASE keelson FROM PUBLIC;
