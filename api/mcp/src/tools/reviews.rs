//! `prepare_review`.

use std::time::Duration;

use keelson_model::{
    Problem,
    billing::NewBillingRequest,
    provisioning::{NewProvisioningRun, RunMode},
    review::Reviewed,
    service::{
        AccountService, AccountServiceStatus, AccountServiceUpdate, NewAccountService,
        NewActivation,
    },
    support::NewSupportCase,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::{
    call::{Call, would, written},
    failure::{Failure, Outcome},
    tool::{Effect, Tool},
    views::{self, Window},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Activation {
    /// One of the service's plans; its first, or the one chosen earlier, if left out.
    plan: Option<String>,
    /// A note for the reviewer.
    #[schema(max_length = 4000)]
    note: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PrepareReview {
    /// A service in the catalog, or the name of the account's subscription to one.
    service: String,
    /// Ask for the service to be provisioned, or moved to another plan.
    activation: Option<Activation>,
    /// Ask for help with the subscription.
    support_case: Option<NewSupportCase>,
    /// Ask for a file of the subscription's unbilled usage.
    billing_export: Option<NewBillingRequest>,
}

impl Tool for PrepareReview {
    const NAME: &str = "prepare_review";
    const TITLE: &str = "Prepare a request for review";
    const DESCRIPTION: &str = "Prepares a request about a catalog service, for somebody else to \
        approve, and returns its review packet. Give exactly one of `activation`, `support_case` \
        and `billing_export`. An activation subscribes the account if need be, and rehearses what \
        would be provisioned. Nothing changes outside Keelson.";
    const EFFECT: Effect = Effect::Prepares;

    async fn run(self, call: Call) -> Outcome {
        let found = call.client.find_subscription(&self.service).await?;
        let existing = || {
            let remedy = "`list` shows the account's subscriptions.";
            found.as_ref().ok_or_else(|| Failure::missing("subscription", &self.service, remedy))
        };
        match (self.activation, self.support_case, self.billing_export) {
            (Some(wish), None, None) => activate(&call, self.service, found, wish).await,
            (None, Some(case), None) => prepare(&call, existing()?, "support-cases", &case).await,
            (None, None, Some(period)) => {
                prepare(&call, existing()?, "billing-export-requests", &period).await
            }
            _ => {
                let message =
                    "give exactly one of `activation`, `support_case` and `billing_export`";
                Err(Problem::fault("", message).into())
            }
        }
    }
}

async fn activate(
    call: &Call,
    service: String,
    found: Option<AccountService>,
    Activation { plan, note }: Activation,
) -> Outcome {
    let client = &call.client;
    let subscription = match found.filter(|found| found.status != AccountServiceStatus::Removed) {
        Some(found) => match plan.filter(|plan| *plan != found.plan) {
            Some(plan) => {
                let change = AccountServiceUpdate { plan };
                let request = client.put(&found.record.import_path).json(&change);
                call.write("subscribe", request).send().await?
            }
            None => found,
        },
        None => {
            let request = client.post(format!("{}/services", client.account_path().await?));
            let request = request.json(&NewAccountService { service, plan, name: None });
            let drafted = call.write("subscribe", request).send().await?;
            if call.is_dry_run() {
                return Ok(would(
                    "draft this subscription, rehearse it and prepare its activation",
                ));
            }
            drafted
        }
    };
    // The packet shows the reviewer what the latest rehearsal would have done.
    let (account_service_id, mode) = (subscription.id, Some(RunMode::Rehearsal));
    let request = client.post("/v1/provisioning-runs").wait(call.wait());
    let request = request.json(&NewProvisioningRun { account_service_id, action: None, mode });
    let rehearsal = call.write("rehearse", request).send().await?;

    let mut view =
        prepare(call, &subscription, "activation-packets", &NewActivation { note }).await?;
    if !call.is_dry_run() {
        view["subscription_id"] = json!(subscription.id);
        view["rehearsal"] = views::reviews::provisioning(&rehearsal, Window::default());
    }
    Ok(view)
}

/// Posts `body` to one of a subscription's collections, and shows the packet that this opens.
async fn prepare(
    call: &Call,
    subscription: &AccountService,
    collection: &str,
    body: &(impl Serialize + Sync),
) -> Outcome {
    let request = call.client.post(format!("{}/{collection}", subscription.record.import_path));
    let reply = call.write("prepare", request.json(body)).send_audited::<Reviewed>().await?;
    if reply.dry_run {
        return Ok(would("open a review packet"));
    }
    let packet = call.client.packet(reply.result.review_packet_id, Duration::ZERO).await?;
    Ok(written(&reply, views::reviews::packet(&packet)))
}
