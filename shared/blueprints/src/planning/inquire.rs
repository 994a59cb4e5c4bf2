//! Makes a normal plan, putting the planner's questions to the kinds that plan for themselves.

use futures_util::{StreamExt, TryStreamExt, stream};
use keelson_engine::Failure;
use keelson_planner::{
    Plan,
    plan::{Answer, Inquiry, Question},
    state::Observations,
};
use keelson_providers::ProviderError;
use keelson_store::new_id;

use super::{invalid_definition, observe::PARALLEL_CALLS, world::World};
use crate::outside::{Outside, failure};

pub(super) async fn plan(world: &World<'_>, observations: &Observations) -> Result<Plan, Failure> {
    let mut inquiry =
        Inquiry::new(world.expansion()?, &world.secret_values, &world.state, observations);
    loop {
        let mut questions = inquiry.questions();
        // A data source may run a command or read any file, so what is new in one waits for review.
        for question in &mut questions {
            question.waits |= world.needs_review && !question.is_as_applied();
        }
        if questions.is_empty() {
            return inquiry.finish(&world.blueprint.label()).map_err(invalid_definition);
        }
        let asked: Vec<_> = questions.iter().map(|question| ask(world, question)).collect();
        inquiry.answer(stream::iter(asked).buffered(PARALLEL_CALLS).try_collect().await?);
    }
}

async fn ask(world: &World<'_>, question: &Question) -> Result<Answer, Failure> {
    let Question { logical_name, kind, connection, spec, current, .. } = question;
    if world.may_read(kind, connection).is_err() {
        return Ok(Answer::Unavailable);
    }
    let way = (kind.as_str(), world.connection(connection));
    let mut outside = Outside::new(world.clients, way, new_id(), question.timeout_seconds)?;
    if let Some((current, _)) = current {
        outside = outside.knowing(current);
    }
    let outside = outside.sending(spec);
    let mut answer =
        outside.ask(outside.kind.foresee(outside.call, question)).await.map_err(|error| {
            let message = format!("could not plan `{logical_name}`: {}", error.message);
            failure(ProviderError { message, ..error })
        })?;
    if let Answer::Faults(faults) = &mut answer {
        faults.iter_mut().for_each(|fault| fault.message = outside.scrub(&fault.message));
    }
    Ok(answer)
}
