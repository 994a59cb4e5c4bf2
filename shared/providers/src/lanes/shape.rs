//! The number that a signal gives at each tick.

use std::f64::consts::TAU;

use keelson_model::{Fault, Timestamp, name, shape};
use rand::RngExt;
use serde_json::{Value, json};

/// Far enough from infinity that no sum of ticks gets there.
const LARGEST: f64 = 1e18;
const SHAPES: [&str; 5] = ["sine", "sawtooth", "square", "random", "random_walk"];

/// A spec's `value`, once it has passed [`check`].
pub(super) struct Shape<'a>(pub &'a Value);

/// The faults of a `value`, with pointers into it.
pub(super) fn check(value: &Value) -> Vec<Fault> {
    let number = json!({"type": "number", "minimum": -LARGEST, "maximum": LARGEST});
    let positive = json!({"type": "number", "exclusiveMinimum": 0, "maximum": LARGEST});
    if value.is_number() {
        return shape::check(&number, value);
    }
    let mut fields = json!({"shape": {}, "min": number, "max": number});
    match value["shape"].as_str() {
        Some("sine" | "sawtooth" | "square") => {
            fields["period_seconds"] = json!({"type": "number", "minimum": 0.001});
        }
        Some("random_walk") => fields["step"] = positive,
        Some("random") => {}
        Some(other) => return vec![Fault::new("/shape", name::unknown("shape", other, SHAPES))],
        None => {
            let example = "{shape: sine, min: 0, max: 100, period_seconds: 600}";
            return vec![Fault::new(
                "",
                format!("expected a number, or a shape such as {example}"),
            )];
        }
    }
    let schema = json!({
        "type": "object", "additionalProperties": false, "required": ["min", "max"],
        "properties": fields,
    });
    let mut faults = shape::check(&schema, value);
    let (min, max) = Shape(value).range();
    if faults.is_empty() && min > max {
        faults.push(Fault::new("/min", "must not be above `max`"));
    }
    faults
}

impl Shape<'_> {
    /// The least and the most that it gives.
    pub fn range(&self) -> (f64, f64) {
        let bound = |field| self.0.as_f64().or(self.0[field].as_f64()).unwrap_or_default();
        (bound("min"), bound("max"))
    }

    /// Its number at `at`, given the one before.
    pub fn at(&self, at: Timestamp, last: Option<f64>) -> f64 {
        let (min, max) = self.range();
        let period = self.0["period_seconds"].as_f64().unwrap_or(600.0);
        let phase = (at.0.as_millisecond() as f64 / 1000.0 / period).fract();
        let height = match self.0["shape"].as_str() {
            Some("sine") => (1.0 + (phase * TAU).sin()) / 2.0,
            Some("sawtooth") => phase,
            Some("square") => f64::from(phase < 0.5),
            Some("random") => rand::rng().random(),
            Some("random_walk") => {
                let step = self.0["step"].as_f64().unwrap_or((max - min) / 20.0);
                let from = last.unwrap_or(min.midpoint(max));
                return (from + step * rand::rng().random_range(-1.0..=1.0)).clamp(min, max);
            }
            _ => 0.0,
        };
        min + (max - min) * height
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn second(second: i64) -> Timestamp {
        format!("1970-01-01T00:00:{second:02}Z").parse::<Timestamp>().unwrap()
    }

    #[test]
    fn a_wave_follows_the_clock() {
        for (shape, expected) in [
            ("sine", [20.0, 30.0, 20.0, 10.0]),
            ("sawtooth", [10.0, 15.0, 20.0, 25.0]),
            ("square", [30.0, 30.0, 10.0, 10.0]),
        ] {
            let value = json!({"shape": shape, "min": 10, "max": 30, "period_seconds": 40});
            assert_eq!(check(&value), []);
            let seen = [0, 10, 20, 30].map(|at| Shape(&value).at(second(at), None).round());
            assert_eq!(seen, expected, "{shape}");
        }
    }

    #[test]
    fn a_walk_moves_by_its_step_at_most_and_stays_in_its_range() {
        let value = json!({"shape": "random_walk", "min": 0, "max": 3, "step": 1});
        let next = |last: &f64| Some(Shape(&value).at(second(0), Some(*last)));
        let walk: Vec<_> = std::iter::successors(Some(1.5), next).take(1000).collect();
        assert!(walk.iter().all(|at| (0.0..=3.0).contains(at)) && walk.iter().any(|at| *at > 2.0));
        assert!(walk.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 1.0));
    }

    #[test]
    fn a_wrong_value_is_told_what_is_wrong() {
        for (value, pointer, words) in [
            (json!("7"), "", "expected a number"),
            (json!(1e30), "", "at most"),
            (json!({"shape": "sin"}), "/shape", "did you mean `sine`"),
            (json!({"shape": "random", "min": 2, "max": 1}), "/min", "above `max`"),
            (json!({"shape": "random", "min": 1, "max": 2, "step": 1}), "/step", "unknown field"),
        ] {
            let fault = check(&value).remove(0);
            assert!(fault.pointer == pointer && fault.message.contains(words), "{fault:?}");
        }
    }
}
