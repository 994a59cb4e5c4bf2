//! Stands in for AWS Lambda in workflows, with its names for errors.

use async_trait::async_trait;
use keelson_model::{
    function::Thrown,
    id::AccountId,
    name,
    operation::{Operation, Status},
    submission::Submission,
};
use keelson_store::{JsonText, Result};
use keelson_workflows::host::{Answer, Failure, FunctionHost, Named};
use serde_json::{Value, json};
use sqlx::PgConnection;

use crate::{
    definitions::Row,
    invocations::{
        ending,
        kind::{self, KIND},
    },
};

/// Makes an account's functions the ones that its workflows name.
pub struct Lambda;

#[async_trait]
impl FunctionHost for Lambda {
    fn kind(&self) -> &'static str {
        KIND
    }

    async fn call(
        &self,
        conn: &mut PgConnection,
        account: AccountId,
        function: Named<'_>,
        payload: &Value,
    ) -> Result<Option<Submission>> {
        let wanted = function.name.to_ascii_lowercase();
        if name::check(&wanted).is_err() {
            return Ok(None);
        }
        // Any alias, like `$LATEST`, means the live version.
        let is_number = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit());
        let version = function.qualifier.filter(is_number).map(|text| text.parse().unwrap_or(0));
        let found = Row::called(conn, account, &wanted).await?;
        let found = found.filter(|row| version.and_then(|version| row.lacks(version)).is_none());
        Ok(found.map(|row| Submission {
            kind: KIND.into(),
            input: kind::input(row.id, payload, version),
            ..Submission::default()
        }))
    }

    fn error_name(&self, code: &str) -> &'static str {
        match code {
            "cancelled" => "States.TaskFailed",
            "forbidden" => "States.Permissions",
            "not_found" => "Lambda.ResourceNotFoundException",
            "quota_exceeded" => "Lambda.TooManyRequestsException",
            "internal" | ending::UNAVAILABLE => "Lambda.ServiceException",
            "not_entitled" | "validation_failed" => "Keelson.Refused",
            _ => "Lambda.Unknown",
        }
    }

    async fn answer(
        &self,
        conn: &mut PgConnection,
        operation: Operation,
    ) -> Result<Result<Answer, Failure>> {
        let run = sqlx::query_as("SELECT version, thrown FROM function_invocations WHERE id = $1");
        let run: Option<(Option<i32>, Option<JsonText<Thrown>>)> =
            run.bind(operation.id).fetch_optional(conn).await?;
        let (version, thrown) = run.unwrap_or_default();
        if operation.status == Status::Succeeded {
            let version = version.map_or("$LATEST".into(), |version| version.to_string());
            return Ok(Ok(Answer { payload: operation.output, version }));
        }
        Ok(Err(match (thrown, operation.error) {
            (Some(JsonText(Thrown { name, message, trace })), _) => {
                let cause = json!({"errorType": name, "errorMessage": message, "trace": trace});
                Failure::new(name, cause.to_string())
            }
            (None, Some(error)) => Failure::new(self.error_name(&error.code), error.message),
            (None, None) => Failure::new(self.error_name("cancelled"), "it was cancelled"),
        }))
    }
}
