//! Has a plugin plan one resource.

use keelson_planner::plan::{Foresight, Question, Verdict};
use keelson_tfhost::{Change, DataSource, Error, Instance};
use keelson_tfplugin::Value;

use super::{
    record::{Recorder, bare_memo},
    values::{plain, untyped},
};

pub(super) async fn resource(
    recorder: Recorder<'_>,
    question: &Question,
) -> Result<Foresight, Error> {
    let (resource, block) = (recorder.resource, &recorder.resource.schema.block);
    let foresight = |verdict, state: &Value, memo| Foresight {
        verdict,
        attributes: plain(state, &block.of),
        memo,
        is_read: false,
    };
    let config = resource.validate(&untyped(&question.spec)).await?;
    let (mut verdict, mut nothing) = (Verdict::Update, Instance::default());
    if let Some((current, kept)) = &question.current {
        let prior = recorder.instance(current.memo.as_ref()).await?;
        let kept = block.conform(&untyped(kept)).map_err(Error::Refused)?;
        let planned = resource.plan(&prior, &kept).await?;
        match planned.change {
            Change::None => {
                let memo = current.memo.clone().unwrap_or_default();
                return Ok(foresight(Verdict::Keep, &prior.state, memo));
            }
            Change::Apply => return Ok(foresight(verdict, &planned.after.state, bare_memo(block))),
            Change::Replace(forcing) => {
                verdict = Verdict::Replace(forcing.into_iter().collect());
                nothing.private = planned.after.private;
            }
        }
    }
    let planned = resource.plan(&nothing, &config).await?;
    Ok(foresight(verdict, &planned.after.state, bare_memo(block)))
}

/// Reads a data source now if it can be, and otherwise leaves that to the apply.
pub(super) async fn data(source: DataSource<'_>, question: &Question) -> Result<Foresight, Error> {
    let block = source.block;
    let config = source.validate(&untyped(&question.spec)).await?;
    let is_read = config.is_known() && !question.waits;
    let (verdict, state) = if is_read {
        (Verdict::Keep, source.read(&config).await?)
    } else {
        let fields = block.fields.iter().map(|(name, field)| match config.get(name) {
            Value::Null if field.computed => (name.clone(), Value::Unknown),
            // What is computed inside it will not stay null.
            _ if field.nested.is_some() => (name.clone(), Value::Unknown),
            given => (name.clone(), given.clone()),
        });
        (Verdict::Update, Value::Mapping(fields.collect()))
    };
    Ok(Foresight { verdict, attributes: plain(&state, &block.of), memo: bare_memo(block), is_read })
}
