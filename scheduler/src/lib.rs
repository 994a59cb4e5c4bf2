//! Chores that keep the fleet healthy.
