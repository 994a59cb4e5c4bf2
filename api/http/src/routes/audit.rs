//! `/v1/audit-events`.

use keelson_access::audit::{self, Filter};
use keelson_model::{audit::AuditEvent, page::Page};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_audit_events))
}

/// List audit events, oldest first.
#[utoipa::path(
    get, path = "/v1/audit-events", tag = "audit",
    params(
        ("action" = Option<String>, Query, description = "Only this action."),
        ("target" = Option<String>, Query, description = "Only those on this ID."),
        ("installation" = Option<bool>, Query, description = "For operators: those that concern no one account."),
        ("reverse" = Option<bool>, Query, description = "Newest first."),
    ),
    responses((status = 200, description = "A page.", body = Page<AuditEvent>)),
)]
async fn list_audit_events(call: Call) -> Reply {
    let filter = Filter {
        action: call.query.get("action")?,
        target: call.query.get("target")?,
        installation: call.query.flag("installation")?,
        reverse: call.query.flag("reverse")?,
    };
    let page = audit::list(&call.api.access, &call.request, &filter, &call.query.paging()?).await;
    call.answer("audit", page).await
}
