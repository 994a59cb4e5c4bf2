//! The database: transactions, wake-up hints and feeds.
