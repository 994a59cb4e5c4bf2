//! Real servers for tests: PostgreSQL and a recording HTTP server.
