//! The crate's promises, checked through its public interface with small fake kinds.

mod conditions;
mod definitions;
mod documents;
mod expansions;
mod kinds;
mod modes;
mod modules;
mod ordering;
mod plans;
mod properties;
mod secrecy;
mod steps;
mod successions;
mod upstreams;
mod values;
mod world;
