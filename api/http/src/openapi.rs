//! The OpenAPI document: what the routes declare, and the conventions that they all share.

use keelson_model::{Problem, limits};
use serde_json::{Value, json};
use utoipa::OpenApi;

use crate::routes;

#[derive(OpenApi)]
#[openapi(
    info(title = "Keelson", description = "A durable workflow engine and control plane."),
    components(schemas(Problem))
)]
pub(crate) struct Base;

/// The OpenAPI 3.1 document.
pub fn document() -> Value {
    let mut document = json!(routes::all().into_openapi());
    let mut bodies = Vec::new();
    for (route, methods) in entries(&mut document["paths"]) {
        for (method, operation) in entries(methods) {
            let is_read = method == "get" || route.ends_with("/preview");
            add_conventions(route, is_read, operation);
            let body = &operation.pointer("/requestBody/content/application~1json/schema/$ref");
            bodies.extend(body.and_then(Value::as_str).map(|reference| reference[1..].to_owned()));
        }
    }
    for pointer in bodies {
        if let Some(schema) = document.pointer_mut(&pointer) {
            schema["properties"]["account_id"] = json!({"type": "string", "description": ACCOUNT});
        }
    }
    name_wrapped_schemas(&mut document["components"]["schemas"]);
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer"}});
    document["components"]["responses"] = json!({"Problem": {
        "description": "The request was refused or failed; `code` says why.",
        "content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
    }});
    document["security"] = json!([{"token": []}]);
    document
}

/// utoipa copies `T` into `Page<T>` and `Audited<T>`, so a generated client would have one type for
/// an operation that is read and another for one that is listed. This makes each copy a reference.
fn name_wrapped_schemas(schemas: &mut Value) {
    let mut wrapped = Vec::new();
    for (name, schema) in entries(schemas) {
        let (copy, inner) = match name.split_once('_') {
            Some(("Page", inner)) => (schema.pointer_mut("/properties/items/items"), inner),
            Some(("Audited", inner)) => (schema.pointer_mut("/allOf/0"), inner),
            _ => continue,
        };
        if let Some(copy) = copy.filter(|copy| copy.get("$ref").is_none()) {
            let reference = json!({"$ref": format!("#/components/schemas/{inner}")});
            wrapped.push((inner.to_owned(), std::mem::replace(copy, reference)));
        }
    }
    if let Some(schemas) = schemas.as_object_mut() {
        for (name, schema) in wrapped {
            schemas.entry(name).or_insert(schema);
        }
        schemas.sort_keys();
    }
}

const ACCOUNT: &str = "The account to act on; the token's home account if left out.";

fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn parameter(place: &str, name: &str, schema: Value, description: &str) -> Value {
    json!({"name": name, "in": place, "required": place == "path", "description": description, "schema": schema})
}

fn add_conventions(route: &str, is_read: bool, operation: &mut Value) {
    let text = || json!({"type": "string"});
    let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
    let mut add = |parameter: Value| {
        if !parameters.iter().any(|declared| {
            (&declared["name"], &declared["in"]) == (&parameter["name"], &parameter["in"])
        }) {
            parameters.push(parameter);
        }
    };
    for name in route.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        add(parameter("path", name, text(), "An ID, a name or an output's key."));
    }
    add(parameter("query", "account_id", text(), ACCOUNT));

    let responses = &mut operation["responses"];
    let schema = responses.pointer("/200/content/application~1json/schema/$ref");
    let is_paged = |name: &str| name.contains("/Page_") || name.ends_with("/Inventory");
    if schema.and_then(Value::as_str).is_some_and(is_paged) {
        let limit = json!({
            "type": "integer", "minimum": 1, "maximum": limits::LARGEST_PAGE, "default": limits::DEFAULT_PAGE,
        });
        add(parameter("query", "limit", limit, "The most items on the page."));
        add(parameter("query", "cursor", text(), "The `next_cursor` of the page before."));
    }
    if !is_read {
        add(parameter(
            "query",
            "dry_run",
            json!({"type": "boolean"}),
            "Run every check and store nothing.",
        ));
        add(parameter(
            "header",
            "Idempotency-Key",
            text(),
            "Makes the request safe to repeat for 24 hours.",
        ));
        if responses.get("200").is_none() {
            let mut dry_run =
                entries(responses).next().map_or(json!({}), |(_, usual)| usual.clone());
            dry_run["description"] = "A dry run: what would have happened.".into();
            responses["200"] = dry_run;
        }
    }
    responses["default"] = json!({"$ref": "#/components/responses/Problem"});
    operation["parameters"] = parameters.into();
}
