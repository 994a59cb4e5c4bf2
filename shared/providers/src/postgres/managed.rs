//! Makes a resource kind of an [`Object`].

use std::marker::PhantomData;

use async_trait::async_trait;
use keelson_model::{Fault, name::excerpt, resource::KindInfo};
use keelson_planner::kind::{Fields, KindRules};

use super::{
    failure::NO_DATABASE,
    guard::{self, Touch},
    names,
    object::{Object, Observed},
    session::Session,
};
use crate::{Call, Lookup, ProviderError, Remote, ResourceKind, spec};

pub(crate) struct Managed<O> {
    info: KindInfo,
    object: PhantomData<O>,
}

impl<O: Object> Managed<O> {
    pub(crate) fn new() -> Self {
        let mut info = O::declare();
        info.connection_type = Some("postgres".into());
        info.identity_fields = spec::names(O::ADDRESS);
        info.replace_on.extend(spec::names(O::ADDRESS));
        Self { info, object: PhantomData }
    }

    /// A session in the connection's own database, if all that `spec` names is allowed.
    async fn admit<'a>(call: Call<'a>, spec: &Fields) -> Result<Session<'a>, ProviderError> {
        // An overlong name would pass the guard as one name and reach the server as another.
        if let Some(fault) = O::check(spec).first() {
            return Err(ProviderError::fatal("invalid_spec", fault.to_string()));
        }
        let touches = O::touches(spec);
        if let Some(confinement) = &call.connection()?.confinement {
            guard::confine(confinement, &touches)?;
        }
        let mut session = Session::open(call, None).await?;
        guard::protect(&mut session, &touches).await?;
        Ok(session)
    }

    /// Moves to the object's database. `None` if that is gone.
    async fn go_home<'a>(
        session: Session<'a>,
        spec: &Fields,
    ) -> Result<Option<Session<'a>>, ProviderError> {
        let Some(home) = O::home(spec) else { return Ok(Some(session)) };
        let call = session.call;
        drop(session);
        match Session::open(call, Some(home)).await {
            Err(error) if error.code == NO_DATABASE => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// A session for reading or dropping the object, for which only its address is judged.
    async fn visit<'a>(
        call: Call<'a>,
        spec: &Fields,
    ) -> Result<Option<Session<'a>>, ProviderError> {
        let address = (O::ADDRESS.iter())
            .filter_map(|&field| Some((field.to_owned(), spec.get(field)?.clone())))
            .collect();
        Self::go_home(Self::admit(call, &address).await?, spec).await
    }

    /// A session for making the object match `spec`.
    async fn prepare<'a>(call: Call<'a>, spec: &Fields) -> Result<Session<'a>, ProviderError> {
        let mut session = Self::admit(call, spec).await?;
        O::vet(&mut session, spec).await?;
        for touch in O::touches(spec) {
            if let Touch::Owner(owner) = touch {
                session.join(owner).await?;
            }
        }
        Self::go_home(session, spec).await?.ok_or_else(|| {
            let database = names::identifier(O::home(spec).unwrap_or_default());
            let message = format!(
                "the database {database} does not exist; if this blueprint makes it, refer to its \
                 `name` so that it is made first"
            );
            ProviderError::fatal(NO_DATABASE, message)
        })
    }

    async fn find(&self, call: Call<'_>, spec: &Fields) -> Result<Option<Remote>, ProviderError> {
        let Some(mut session) = Self::visit(call, spec).await? else { return Ok(None) };
        Ok(O::observe(&mut session, spec).await?.map(|observed| self.remote(spec, &observed)))
    }

    /// Reads the object just after it was written.
    async fn read_back(
        &self,
        session: &mut Session<'_>,
        spec: &Fields,
    ) -> Result<Remote, ProviderError> {
        let observed = O::observe(session, spec).await.map_err(ProviderError::doubtful)?;
        observed.map(|observed| self.remote(spec, &observed)).ok_or_else(|| gone::<O>(spec))
    }

    /// The fields that `spec` has, and no others, each with its observed value if it has one.
    fn remote(&self, spec: &Fields, observed: &Observed) -> Remote {
        let value = |name: &String| {
            Some((name.clone(), observed.fields.get(name).or_else(|| spec.get(name))?.clone()))
        };
        Remote {
            memo: None,
            external_id: names::external_id(&O::address(spec).unwrap_or_default()),
            spec: spec.keys().filter_map(value).collect(),
            attributes: self.info.attributes.iter().filter_map(|a| value(&a.name)).collect(),
        }
    }

    /// Whose the object at `spec`'s address is.
    async fn whose(
        &self,
        session: &mut Session<'_>,
        spec: &Fields,
    ) -> Result<Lookup, ProviderError> {
        let Some(observed) = O::observe(session, spec).await? else { return Ok(Lookup::Free) };
        let remote = self.remote(spec, &observed);
        if observed.comment == Some(session.mark()) {
            return Ok(Lookup::Ours(remote));
        }
        O::abandon(session).await?;
        Ok(Lookup::Taken { external_id: remote.external_id })
    }
}

fn gone<O: Object>(spec: &Fields) -> ProviderError {
    let object = O::describe(spec).unwrap_or_default();
    ProviderError::fatal("not_found", format!("the {object} is gone; plan again to restore it"))
}

impl<O: Object> KindRules for Managed<O> {
    fn info(&self) -> &KindInfo {
        &self.info
    }

    fn check(&self, spec: &Fields) -> Vec<Fault> {
        O::check(spec)
    }

    fn normalize(&self, spec: &mut Fields) {
        O::normalize(spec);
    }

    fn identity(&self, spec: &Fields, external_id: Option<&str>) -> Option<String> {
        match O::address(spec) {
            Some(_) => O::describe(spec),
            None => O::describe(&O::locate(names::parts(external_id?))?),
        }
    }
}

#[async_trait]
impl<O: Object> ResourceKind for Managed<O> {
    async fn permit(&self, call: Call<'_>, spec: &Fields) -> Result<(), ProviderError> {
        O::vet(&mut Self::admit(call, spec).await?, spec).await
    }

    async fn read(&self, call: Call<'_>, known: &Remote) -> Result<Option<Remote>, ProviderError> {
        self.find(call, &known.spec).await
    }

    async fn fetch(
        &self,
        call: Call<'_>,
        external_id: &str,
        wanted: &Fields,
    ) -> Result<Option<Remote>, ProviderError> {
        let located = O::locate(names::parts(external_id));
        let located = located.filter(|located| O::check(located).is_empty()).ok_or_else(|| {
            let (id, noun, form) = (excerpt(external_id), O::NOUN, O::ID_FORM);
            let message = format!("`{id}` is not a valid {noun} ID; write it as {form}");
            ProviderError::fatal("invalid_external_id", message)
        })?;
        let mut spec = spec::defaults(&self.info);
        spec.extend(wanted.clone());
        spec.retain(|field, _| !self.info.secret_fields.contains(field));
        if O::address(&spec) != O::address(&located) {
            spec.retain(|field, _| !self.info.identity_fields.contains(field));
            spec.extend(located);
        }
        self.find(call, &spec).await
    }

    async fn look_up(&self, call: Call<'_>, spec: &Fields) -> Result<Lookup, ProviderError> {
        let session = Self::visit(call, spec).await?.filter(|_| O::address(spec).is_some());
        let Some(mut session) = session else { return Ok(Lookup::Free) };
        if !O::REPEATABLE {
            return self.whose(&mut session, spec).await;
        }
        Ok(match O::observe(&mut session, spec).await? {
            Some(found) if O::displaces(spec, &found) => {
                Lookup::Taken { external_id: self.remote(spec, &found).external_id }
            }
            _ => Lookup::Free,
        })
    }

    async fn create(&self, call: Call<'_>, spec: &Fields) -> Result<Remote, ProviderError> {
        let object: O = spec::parse(spec)?;
        let mut session = Self::prepare(call, spec).await?;
        match object.create(&mut session).await {
            Ok(()) => self.read_back(&mut session, spec).await,
            // An earlier attempt may have committed after this one last looked.
            Err(error) if error.code == "already_exists" => {
                match self.whose(&mut session, spec).await.map_err(ProviderError::doubtful)? {
                    Lookup::Ours(remote) => Ok(remote),
                    Lookup::Taken { external_id } => Err(error.advise(
                        "already_exists",
                        &format!("import it by the ID `{external_id}`, or choose another name"),
                    )),
                    Lookup::Free | Lookup::Unmarked { .. } | Lookup::Unknowable => Err(error),
                }
            }
            Err(error) => Err(error),
        }
    }

    async fn update(
        &self,
        call: Call<'_>,
        current: &Remote,
        spec: &Fields,
    ) -> Result<Remote, ProviderError> {
        let object: O = spec::parse(spec)?;
        let mut session = Self::prepare(call, spec).await?;
        // Comparing with the catalog, not with `current`, is what makes a repeat harmless.
        let observed = O::observe(&mut session, &current.spec).await?;
        let mut standing = current.spec.clone();
        match observed {
            Some(observed) => standing.extend(observed.fields),
            None if O::REPEATABLE => {}
            None => return Err(gone::<O>(spec)),
        }
        standing.retain(|field, _| self.info.schema["properties"].get(field).is_some());
        object.update(&mut session, &spec::parse(&standing)?).await?;
        self.read_back(&mut session, spec).await
    }

    async fn delete(&self, call: Call<'_>, current: &Remote) -> Result<(), ProviderError> {
        let object: O = spec::parse(&current.spec)?;
        match Self::visit(call, &current.spec).await? {
            Some(mut session) => object.delete(&mut session).await,
            None => Ok(()),
        }
    }
}
