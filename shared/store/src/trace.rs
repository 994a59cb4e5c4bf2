//! Carries a trace across processes, as a W3C `traceparent` stored beside the work.
//!
//! Both functions do nothing unless the process exports traces.

use std::collections::HashMap;

use opentelemetry::global::get_text_map_propagator;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

const HEADER: &str = "traceparent";

/// The `traceparent` of the current span.
pub fn current() -> Option<String> {
    let (context, mut carrier) = (Span::current().context(), HashMap::new());
    get_text_map_propagator(|propagator| propagator.inject_context(&context, &mut carrier));
    carrier.remove(HEADER)
}

/// Makes `span`, which has not been entered yet, a child of `traceparent`.
pub fn continue_from(span: &Span, traceparent: Option<&str>) {
    if let Some(traceparent) = traceparent {
        let carrier = HashMap::from([(HEADER.to_owned(), traceparent.to_owned())]);
        // It fails only where traces are off.
        let _ = span.set_parent(get_text_map_propagator(|propagator| propagator.extract(&carrier)));
    }
}
