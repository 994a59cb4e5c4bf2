//! Decides what becomes of each record, given the slugs that exist and the records before it.

use std::collections::HashMap;

use keelson_model::{
    id::QrCodeId,
    qr::{QrImportPlan, QrLink, QrRejection},
};
use keelson_store::Result;
use sqlx::PgConnection;

use super::record::Records;
use crate::{
    codes, link,
    slugs::{self, Home},
};

enum Verdict {
    Create,
    Unchanged,
}

struct World {
    /// The keys that are not free.
    holders: HashMap<String, Option<QrCodeId>>,
    /// Those of their codes that are in the workspace.
    own: HashMap<QrCodeId, codes::Row>,
    /// The keys of the records that have passed, and the number of each one's record.
    earlier: HashMap<String, u32>,
}

pub fn keys_of<'a>(links: impl IntoIterator<Item = &'a QrLink>) -> Vec<String> {
    links.into_iter().flat_map(|link| link::keys(&link.slug, &link.aliases)).collect()
}

pub async fn plan(conn: &mut PgConnection, home: Home, records: Records) -> Result<QrImportPlan> {
    let keys = keys_of(records.entries.iter().filter_map(|entry| entry.link.as_ref().ok()));
    let holders = slugs::holders(conn, home.account, &keys).await?;
    let ids = Vec::from_iter(holders.values().flatten().copied());
    let own = codes::Row::among(conn, home, &ids).await?;
    let own = own.into_iter().map(|code| (code.id, code)).collect();
    let mut world = World { holders, own, earlier: HashMap::new() };

    let ignored_fields = records.ignored_fields.into_iter().collect();
    let mut plan = QrImportPlan { ignored_fields, ..QrImportPlan::default() };
    for (record, entry) in (1..).zip(records.entries) {
        match entry.link.and_then(|link| Ok((world.admit(record, &link)?, link))) {
            Ok((Verdict::Create, link)) => plan.planned.push(link),
            Ok((Verdict::Unchanged, link)) => plan.unchanged.push(link.slug),
            Err(reason) => {
                plan.rejected.push(QrRejection {
                    record,
                    line: entry.line,
                    slug: entry.slug,
                    reason,
                });
            }
        }
    }
    Ok(plan)
}

impl World {
    fn admit(&mut self, record: u32, link: &QrLink) -> Result<Verdict, String> {
        let keys = link::keys(&link.slug, &link.aliases);
        if let Some((key, first)) = keys.iter().find_map(|key| self.earlier.get_key_value(key)) {
            return Err(format!("`{key}` is in record {first} already"));
        }
        let holder = |key: &String| self.holders.get(key).copied().flatten();
        let verdict = match holder(&keys[0]).and_then(|id| self.own.get(&id)) {
            Some(code)
                if link::location(&code.destination) != link::location(&link.destination) =>
            {
                Err("the workspace has it with another destination; request a mutation".into())
            }
            Some(code) => match keys.iter().find(|key| holder(key) != Some(code.id)) {
                Some(key) => Err(format!(
                    "the workspace has it without the alias `{key}`; request a mutation"
                )),
                None if code.published_at.is_none() => {
                    Err("the workspace has it unpublished; have it reviewed, or delete it".into())
                }
                None if code.paused != link.paused => Err(match code.paused {
                    true => "the workspace has it paused; resume it".into(),
                    false => "the workspace has it active; pause it".into(),
                }),
                None => Ok(Verdict::Unchanged),
            },
            None => match keys.iter().find(|key| self.holders.contains_key(*key)) {
                Some(key) => Err(format!("the slug `{key}` is taken; choose another")),
                None => Ok(Verdict::Create),
            },
        }?;
        self.earlier.extend(keys.into_iter().map(|key| (key, record)));
        Ok(verdict)
    }
}
