//! Hosted functions and their invocations.

use std::time::Duration;

use keelson_model::audit::Audited;
use keelson_model::function::{
    FUNCTIONS, Function, Invocation, NewInvocation, invocation_path, path,
};
use keelson_model::id::{FunctionId, OperationId};

use crate::{Client, Error};

impl Client {
    /// The function with this ID or name, if there is one.
    pub async fn find_function(&self, reference: &str) -> Result<Option<Function>, Error> {
        match reference.parse::<FunctionId>() {
            Ok(id) => self.get(path(id)).send().await.map(Some),
            Err(_) => self.get(FUNCTIONS).query("name", reference).first().await,
        }
    }

    /// Starts an invocation.
    pub async fn invoke(
        &self,
        function: FunctionId,
        new: &NewInvocation,
    ) -> Result<Audited<Invocation>, Error> {
        self.post(format!("{}/invocations", path(function))).json(new).send_audited().await
    }

    /// One invocation, after waiting up to `wait` for it to end.
    pub async fn invocation(
        &self,
        function: FunctionId,
        id: OperationId,
        wait: Duration,
    ) -> Result<Invocation, Error> {
        self.get(invocation_path(function, id)).wait(wait).send().await
    }
}
