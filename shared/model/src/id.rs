//! Prefixed IDs, such as `op_01jf3k8m2ve7t9q4c5x6y7z8ab`: a UUIDv7 in Crockford's base 32.
//!
//! Text order, UUID order and order of creation agree.

use std::{fmt, str::FromStr};

use uuid::Uuid;

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 26;

/// What every ID type offers.
pub trait Id: Copy + From<Uuid> + Into<Uuid> + fmt::Display + FromStr<Err = String> {
    /// The text before the underscore.
    const PREFIX: &'static str;
    /// What the ID names, for messages.
    const NOUN: &'static str;
}

fn write(f: &mut fmt::Formatter<'_>, prefix: &str, uuid: Uuid) -> fmt::Result {
    let bits = uuid.as_u128();
    let mut text = String::with_capacity(prefix.len() + 1 + LENGTH);
    text.push_str(prefix);
    text.push('_');
    for place in (0..LENGTH).rev() {
        text.push(char::from(ALPHABET[(bits >> (place * 5)) as usize & 31]));
    }
    f.pad(&text)
}

fn read(text: &str, prefix: &str) -> Option<Uuid> {
    let digits = text.strip_prefix(prefix)?.strip_prefix('_')?;
    if digits.len() != LENGTH {
        return None;
    }
    let bits = digits.bytes().try_fold(0u128, |bits, digit| {
        let value = ALPHABET.iter().position(|known| *known == digit)?;
        bits.checked_mul(32)?.checked_add(value as u128)
    })?;
    Some(Uuid::from_u128(bits))
}

macro_rules! ids {
    ($($name:ident, $prefix:literal, $noun:literal;)+) => {$(
        #[doc = concat!("The ID of one ", $noun, ": `", $prefix, "_…`.")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, utoipa::ToSchema)]
        #[cfg_attr(feature = "sql", derive(sqlx::Type), sqlx(transparent))]
        #[schema(value_type = String)]
        pub struct $name(Uuid);

        impl Id for $name {
            const PREFIX: &'static str = $prefix;
            const NOUN: &'static str = $noun;
        }

        impl From<Uuid> for $name {
            fn from(uuid: Uuid) -> Self {
                Self(uuid)
            }
        }

        impl From<$name> for Uuid {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write(f, $prefix, self.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write(f, $prefix, self.0)
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                read(text, $prefix).map(Self).ok_or_else(|| {
                    format!("not a valid {} ID, which is `{}_` and 26 characters", $noun, $prefix)
                })
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

ids! {
    AccessKeyId, "akey", "access key";
    AccountId, "acct", "account";
    AccountServiceId, "asvc", "account service";
    ActivationId, "actv", "activation";
    ApprovalId, "appr", "operator approval";
    AuditEventId, "aud", "audit event";
    BillingRequestId, "bill", "billing export request";
    BlueprintId, "bp", "blueprint";
    BucketId, "bkt", "bucket";
    ConnectionId, "conn", "connection";
    DeploymentId, "dep", "deployment";
    DomainId, "dom", "domain";
    ExportId, "exp", "export";
    FiringId, "fir", "firing";
    FunctionId, "fn", "function";
    GitSourceId, "git", "git source";
    InviteId, "inv", "invite";
    LaneId, "lane", "lane";
    MembershipId, "mem", "membership";
    OperationId, "op", "operation";
    PacketId, "rpk", "review packet";
    PlanId, "plan", "plan";
    ProvisioningRunId, "prun", "provisioning run";
    QrCampaignId, "qrg", "QR campaign";
    QrCodeId, "qrc", "QR code";
    QrImportId, "qri", "QR import job";
    QrMutationId, "qrm", "QR mutation request";
    QrScanId, "scan", "scan event";
    QrWorkspaceId, "qrw", "QR workspace";
    QueueId, "que", "queue";
    RequestId, "req", "request";
    ResourceId, "res", "resource";
    RevisionId, "rev", "revision";
    RouteId, "wfr", "workflow resource";
    RunId, "run", "workflow run";
    ScheduleId, "sch", "schedule";
    SecretId, "sec", "secret";
    SiteId, "site", "site";
    StagedId, "stg", "staged blueprint";
    SupportCaseId, "case", "support case";
    ThreadId, "thr", "thread";
    TokenId, "stok", "token";
    WebhookDeliveryId, "whd", "webhook delivery";
    WebhookEndpointId, "whe", "webhook endpoint";
    WebhookEventId, "evt", "webhook event";
    UsageId, "use", "usage record";
    WorkerId, "wkr", "worker";
    WorkflowId, "wf", "workflow";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_reads_back_and_sorts_like_its_uuid() {
        let ids = [0, 1, 31, 32, 1 << 90, u128::MAX].map(|n| OperationId::from(Uuid::from_u128(n)));
        let texts = ids.map(|id| id.to_string());
        assert!(texts.is_sorted());
        assert_eq!(texts.map(|text| text.parse::<OperationId>().unwrap()), ids);
    }

    #[test]
    fn another_prefix_or_an_overflow_is_refused() {
        assert!("bp_00000000000000000000000000".parse::<OperationId>().is_err());
        assert!("op_80000000000000000000000000".parse::<OperationId>().is_err());
        assert!("op_0".parse::<OperationId>().is_err());
    }
}
