//! Drives kinds as the planner and the apply handler do.

use keelson_model::{id::ResourceId, shape};
use keelson_outbound::Dialer;
use keelson_planner::kind::Fields;
use keelson_providers::{
    Call, Clients, Confinement, Endpoint, Finder, Lookup, OwnDatabase, PluginOrigin, ProviderError,
    Remote, ResourceKind,
};
use keelson_testkit::{postgres, unique};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Executor, Row};
use tokio::sync::OnceCell;
use uuid::Uuid;

/// The database that stands for Keelson's own on the shared server, and the role that owns it.
pub const OWN: &str = "keelson_own";

/// Makes a name that breaks any SQL or URL which does not quote it.
pub fn awkward() -> String {
    unique("É \"a\"; 'b' \\ $$ /%2F.-- ?")
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Runs `statements` as the superuser, and returns the first column of each row as text.
pub async fn sql(database: &str, statements: &str) -> Vec<String> {
    let mut connection = connect(database).await;
    let rows = connection.fetch_all(sqlx::raw_sql(AssertSqlSafe(statements))).await.unwrap();
    rows.iter().map(|row| row.get_unchecked(0)).collect()
}

pub async fn connect(database: &str) -> sqlx::PgConnection {
    sqlx::ConnectOptions::connect(&options().database(database)).await.unwrap()
}

pub async fn log_in(role: &str, password: &str) -> Result<sqlx::PgConnection, sqlx::Error> {
    sqlx::ConnectOptions::connect(&options().username(role).password(password)).await
}

fn options() -> sqlx::postgres::PgConnectOptions {
    postgres().url("postgres").parse().unwrap()
}

async fn own_database() -> OwnDatabase {
    static DETECTED: OnceCell<OwnDatabase> = OnceCell::const_new();
    let detect = async || {
        sql("postgres", &format!("CREATE ROLE {OWN} LOGIN PASSWORD 'own'")).await;
        sql("postgres", &format!("CREATE DATABASE {OWN} OWNER {OWN} TEMPLATE template0")).await;
        let options = options().username(OWN).password("own").database(OWN);
        let mut connection = sqlx::ConnectOptions::connect(&options).await.unwrap();
        OwnDatabase::detect(&mut connection).await.unwrap()
    };
    DETECTED.get_or_init(detect).await.clone()
}

/// One worker with one connection.
pub struct Rig {
    clients: Clients,
    pub endpoint: Endpoint,
}

impl Rig {
    pub async fn new(config: Value) -> Self {
        Self::with_policy(config, "loopback").await
    }

    pub async fn with_policy(config: Value, policy: &str) -> Self {
        let dialer = Dialer::new(policy.parse().unwrap()).unwrap();
        let endpoint = Endpoint {
            id: Uuid::now_v7().into(),
            config,
            confinement: None,
            pin: None,
            acting: None,
        };
        let finder =
            Finder::new(PluginOrigin::Mirror("/nonexistent".into()), "/nonexistent".into());
        Self { clients: Clients::new(dialer, own_database().await, finder), endpoint }
    }

    pub async fn superuser() -> Self {
        Self::new(json!({"url": postgres().url("postgres")})).await
    }

    /// Logs in as a new role that has `CREATEROLE` and `CREATEDB`, as hosted servers offer.
    pub async fn administrator() -> Self {
        let role = unique("admin");
        sql("postgres", &format!("CREATE ROLE {role} LOGIN CREATEROLE CREATEDB PASSWORD 'p'"))
            .await;
        let url = format!("postgres://{role}@127.0.0.1:{}", postgres().port());
        Self::new(json!({"url": url, "password": "p"})).await
    }

    pub fn confined(mut self, confinement: Confinement) -> Self {
        self.endpoint.confinement = Some(confinement);
        self
    }

    /// A resource that is yet to be made.
    pub fn resource(&self, kind: &str, spec: Value) -> Resource<'_> {
        let kind = keelson_providers::kind(kind).unwrap();
        let (clients, endpoint) = (&self.clients, Some(&self.endpoint));
        let call = Call {
            kind: &kind.info().name,
            clients,
            endpoint,
            resource_id: Uuid::now_v7().into(),
            seed: None,
        };
        Resource { kind, call, spec: conform(kind, spec), known: None }
    }

    /// A resource that was made, and that read back as its spec.
    pub async fn made(&self, kind: &str, spec: Value) -> Resource<'_> {
        let mut resource = self.resource(kind, spec);
        resource.create().await.unwrap();
        resource
    }
}

fn conform(kind: &dyn ResourceKind, spec: Value) -> Fields {
    let schema = &kind.info().schema;
    let Value::Object(mut spec) = spec else { panic!("a spec is a map") };
    for (name, field) in schema["properties"].as_object().unwrap() {
        if let Some(default) = field.get("default") {
            spec.entry(name).or_insert(default.clone());
        }
    }
    assert_eq!(shape::check(schema, &spec.clone().into()), []);
    assert_eq!(kind.check(&spec), []);
    kind.normalize(&mut spec);
    spec
}

pub struct Resource<'a> {
    kind: &'static dyn ResourceKind,
    call: Call<'a>,
    pub spec: Fields,
    known: Option<Remote>,
}

impl Resource<'_> {
    pub fn id(&self) -> ResourceId {
        self.call.resource_id
    }

    pub fn known(&self) -> &Remote {
        self.known.as_ref().unwrap()
    }

    pub async fn permit(&self) -> Result<(), ProviderError> {
        self.kind.permit(self.call, &self.spec).await
    }

    /// `free`, `ours`, `unknowable`, or `taken ID`.
    pub async fn look_up(&self) -> String {
        match self.kind.look_up(self.call, &self.spec).await.unwrap() {
            Lookup::Free => "free".into(),
            Lookup::Ours(remote) => {
                assert_eq!(remote.spec, self.spec);
                "ours".into()
            }
            Lookup::Taken { external_id } => format!("taken {external_id}"),
            Lookup::Unmarked { external_id } => format!("unmarked {external_id}"),
            Lookup::Unknowable => "unknowable".into(),
        }
    }

    /// Creates it without reading it back.
    pub async fn send_create(&mut self) -> Result<(), ProviderError> {
        self.known = Some(self.kind.create(self.call, &self.spec).await?);
        Ok(())
    }

    pub async fn create(&mut self) -> Result<(), ProviderError> {
        self.send_create().await?;
        self.assert_settled().await;
        Ok(())
    }

    /// Changes the given fields, starting from a fresh read. A null leaves a field out.
    pub async fn update(&mut self, changes: Value) -> Result<(), ProviderError> {
        let mut spec = self.spec.clone();
        spec.extend(changes.as_object().unwrap().clone());
        spec.retain(|_, value| !value.is_null());
        let spec = conform(self.kind, spec.into());
        let current = self.read().await.unwrap().unwrap();
        self.known = Some(self.kind.update(self.call, &current, &spec).await?);
        self.spec = spec;
        self.assert_settled().await;
        Ok(())
    }

    pub async fn read(&self) -> Result<Option<Remote>, ProviderError> {
        self.kind.read(self.call, self.known()).await
    }

    /// The fields that read differently from the spec, or `"gone"`.
    pub async fn drift(&self) -> Value {
        let Some(now) = self.read().await.unwrap() else { return "gone".into() };
        now.spec.into_iter().filter(|(name, value)| self.spec.get(name) != Some(value)).collect()
    }

    /// The spec that an import of `external_id` would record.
    pub async fn fetch(&self, external_id: &str) -> Result<Option<Fields>, ProviderError> {
        Ok(self.kind.fetch(self.call, external_id, &self.spec).await?.map(|remote| remote.spec))
    }

    pub async fn delete(&self) -> Result<(), ProviderError> {
        self.kind.delete(self.call, self.known()).await
    }

    async fn assert_settled(&self) {
        assert_eq!(self.known().spec, self.spec);
        let read = self.read().await.unwrap().unwrap();
        assert_eq!((&read.spec, &read.attributes), (&self.spec, &self.known().attributes));
        let mut declared = self.kind.info().attributes.iter();
        assert!(declared.all(|attribute| read.attributes.contains_key(&attribute.name)));
    }
}

/// Asserts that `outcome` failed for good with `code`, changing nothing, and returns the message.
#[track_caller]
pub fn refused<T>(outcome: Result<T, ProviderError>, code: &str) -> String {
    let Err(error) = outcome else { panic!("expected {code}, but it succeeded") };
    assert_eq!((error.code, error.retryable, error.in_doubt), (code, false, false), "{error}");
    error.message
}
