//! Blueprints: revisions, plans, applies and state.
