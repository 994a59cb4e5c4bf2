//! The series that an account's lanes emit now.

use std::{collections::BTreeMap, fmt::Write};

use keelson_access::Request;
use keelson_model::{id::AccountId, scope::Right};
use keelson_providers::{
    lane::Emission,
    series::{BLUEPRINT_LABEL, Series, selector},
};
use keelson_store::{Db, JsonText, Result, off_thread};

/// A lane this far behind has stopped, and its last values must not pass for current ones.
const STALE_SECONDS: f64 = 300.0;

/// The series of the blueprints whose `namespace/name` is like one of `patterns`, as of one moment.
pub(crate) async fn current(
    db: &Db,
    account: AccountId,
    patterns: &[String],
) -> Result<Vec<Series>> {
    let lanes = sqlx::query_as(
        "SELECT CASE WHEN scope = 'blueprint' THEN namespace || '/' || name END, emission
         FROM blueprints
         JOIN lanes ON blueprint_id = blueprints.id
         WHERE blueprints.account_id = $1 AND namespace || '/' || name LIKE ANY($2)
             AND emitting AND due_at > now() - make_interval(secs => $3)",
    );
    let lanes = lanes.bind(account).bind(patterns).bind(STALE_SECONDS);
    let lanes: Vec<(Option<String>, JsonText<Emission>)> =
        lanes.fetch_all(&mut *db.read().await?).await?;
    let mut all = Vec::new();
    for (blueprint, JsonText(emission)) in lanes {
        for mut series in emission.series {
            series.labels.extend(blueprint.clone().map(|label| (BLUEPRINT_LABEL.into(), label)));
            all.push(series);
        }
    }
    Ok(all)
}

/// The series that the caller may read, in the text exposition format.
pub async fn text(db: &Db, request: &Request) -> Result<String> {
    const BYTES_EACH: usize = 100;
    let patterns = request.caller.patterns(Right::BlueprintsRead)?;
    let all = current(db, request.account()?, &patterns).await?;
    off_thread(all.len() * BYTES_EACH, || Ok(expose(all))).await
}

fn expose(all: Vec<Series>) -> String {
    let mut families = BTreeMap::<String, Vec<Series>>::new();
    all.into_iter().for_each(|one| families.entry(one.name.clone()).or_default().push(one));
    let mut text = String::new();
    for (name, mut family) in families {
        family.sort_by(|one, other| one.labels.cmp(&other.labels));
        // Blueprints may disagree about a name's type, and it can be stated only once.
        let stated = family[0].value.type_name();
        if family.iter().all(|one| one.value.type_name() == stated) {
            let _ = writeln!(text, "# TYPE {name} {stated}");
        }
        for sample in family.into_iter().flat_map(Series::into_samples) {
            let _ = writeln!(text, "{} {}", selector(&sample.name, &sample.labels), sample.value);
        }
    }
    text
}
