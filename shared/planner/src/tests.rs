//! The crate's promises, checked through its public interface with small fake kinds.

mod definitions;
mod documents;
mod expansions;
mod kinds;
mod modes;
mod ordering;
mod plans;
mod properties;
mod secrecy;
mod steps;
mod values;
mod world;
