//! Runs operations: the apalis runtime over the engine's queue.
