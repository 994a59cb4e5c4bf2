//! Turns results into responses.

use axum::{
    Json,
    http::{HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use keelson_model::{
    Code, Problem,
    access_key::AccessKey,
    account::Account,
    activity::Activity,
    billing::{BillingRequest, Usage},
    blueprint::{Blueprint, Revealed, Revision, State},
    bucket::{Bucket, PresignedUrl},
    connection::Connection,
    domain::Domain,
    export::Export,
    function::{Function, FunctionVersion, Invocation},
    history::StateVersion,
    live::{Inventory, LiveBlueprint, Removal},
    member::{Acceptance, Invite, Membership},
    name,
    operation::Operation,
    page::Page,
    plan::Plan,
    provisioning::ProvisioningRun,
    qr::{
        QrCampaign, QrCode, QrImport, QrMutation, QrRehearsal, QrRehearsalRequirements,
        QrRouteResolution, QrScan, QrWorkspace,
    },
    queue::{Queue, Redriven},
    record::{Record, etag},
    resource::Resource,
    review::{Approval, Packet, Requirements},
    schedule::{DueTimes, Firing, Schedule},
    secret::Secret,
    service::{AccountService, Activation, Credentials, Entitlements, Service},
    site::{Deployment, Site},
    source::{GitSource, Staged},
    support::SupportCase,
    task::{ClaimedTasks, Renewal},
    token::{Diagnostics, ServiceToken, TokenPolicy},
    webhook::{WebhookDelivery, WebhookEndpoint},
    worker::Worker,
    workflow::{Workflow, WorkflowResource, WorkflowVersion},
    workflow_run::{CallbackReceipt, Run},
};
use keelson_store::Error;
use serde::Serialize;

/// What a route returns.
pub type Reply = Result<Response, Refusal>;

/// An error on its way out. Its body is written once the request's ID is known.
pub struct Refusal(Box<Problem>);

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(Box::new(problem))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        error.into_problem().into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status =
            StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (status, axum::Extension(*self.0)).into_response()
    }
}

pub fn write_problem(response: &mut Response, problem: &Problem) {
    *response.body_mut() = serde_json::to_vec(problem).unwrap_or_default().into();
    let headers = response.headers_mut();
    headers.remove(header::CONTENT_LENGTH);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
    if matches!(problem.status, 429 | 503) {
        headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    }
    if problem.is(Code::Unauthenticated) {
        headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
}

pub async fn no_such_route(uri: Uri) -> Refusal {
    let problem =
        Problem::new(Code::NotFound, format!("there is no route {}", name::excerpt(uri.path())));
    problem.remedy("See /v1/openapi.json for the routes.").into()
}

pub async fn no_such_method(method: Method) -> Refusal {
    let message = format!("this route does not take {}", name::excerpt(method.as_str()));
    Problem::new(Code::MethodNotAllowed, message).into()
}

/// A reply's body, and what its headers say about it.
pub trait Body: Serialize {
    /// The usual fields, if it is a resource.
    fn record(&self) -> Option<&Record> {
        None
    }

    /// What its `ETag` names.
    fn revision(&self) -> Option<i64> {
        self.record().map(|record| record.revision)
    }
}

macro_rules! resources {
    ($($name:ty),+) => {$(
        impl Body for $name {
            fn record(&self) -> Option<&Record> {
                Some(&self.record)
            }
        }
    )+};
}

resources!(Blueprint, Connection, Export, Operation, Plan, Queue, Resource, Revision, Secret);
resources!(Bucket);
resources!(Run, Schedule, WebhookDelivery, WebhookEndpoint, Workflow, WorkflowResource);
resources!(Account, AccountService, Activation, Approval, BillingRequest, Invite, Membership);
resources!(AccessKey, Packet, ProvisioningRun, ServiceToken, SupportCase, Usage);
resources!(Deployment, Domain, Site);
resources!(Function, Invocation);
resources!(GitSource, LiveBlueprint, Staged);
resources!(QrCampaign, QrCode, QrImport, QrMutation, QrScan, QrWorkspace);

impl Body for State {
    fn revision(&self) -> Option<i64> {
        Some(self.revision)
    }
}

impl Body for Acceptance {}
impl Body for Activity {}
impl Body for CallbackReceipt {}
impl Body for ClaimedTasks {}
impl Body for Credentials {}
impl Body for Diagnostics {}
impl Body for DueTimes {}
impl Body for Entitlements {}
impl Body for Firing {}
impl Body for FunctionVersion {}
impl Body for Inventory {}
impl Body for PresignedUrl {}
impl Body for Redriven {}
impl Body for QrRehearsal {}
impl Body for QrRehearsalRequirements {}
impl Body for QrRouteResolution {}
impl Body for Removal {}
impl Body for Renewal {}
impl Body for Requirements {}
impl Body for Revealed {}
impl Body for Service {}
impl Body for StateVersion {}
impl Body for TokenPolicy {}
impl Body for Worker {}
impl Body for WorkflowVersion {}

impl<T: Serialize> Body for Page<T> {}

pub fn set_header(response: &mut Response, name: &'static str, value: impl ToString) {
    if let Ok(value) = HeaderValue::try_from(value.to_string()) {
        response.headers_mut().insert(name, value);
    }
}

/// `json` with the `ETag` of `revision`.
pub fn tagged(json: impl Serialize, revision: Option<i64>) -> Response {
    let mut response = Json(json).into_response();
    set_header(&mut response, "cache-control", "no-store");
    if let Some(revision) = revision {
        set_header(&mut response, "etag", etag(revision));
    }
    response
}
