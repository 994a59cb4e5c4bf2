//! Checks a target, and describes it for a reviewer.

use keelson_access::Write;
use keelson_model::{
    Problem,
    domain::DomainTarget,
    id::{AccountId, TokenId},
    scope::Right,
};
use keelson_sites::{Origins, deployments, sites};
use keelson_store::{Error, Result};

/// A target that exists in the domain's account, and that the caller may read.
pub(super) struct Checked {
    /// What it is, in words that follow "route it to".
    pub words: String,
    /// Where a reviewer can see it.
    pub url: Option<String>,
    /// Who uploaded it, if it is a deployment that has never been promoted.
    pub unreviewed_upload_by: Option<TokenId>,
}

pub(super) async fn check(
    write: &mut Write<'_>,
    account: AccountId,
    target: DomainTarget,
    origins: &Origins,
) -> Result<Checked> {
    let out_of_reach = || Error::Internal("a domain is outside its caller's accounts".into());
    let request = write.request.narrowed_to(account).ok_or_else(out_of_reach)?;
    let reviewed = |words, url| Checked { words, url, unreviewed_upload_by: None };
    match (target.site_id, target.deployment_id, target.qr_workspace_id) {
        (None, None, None) => Ok(reviewed("nothing".into(), None)),
        (Some(id), None, None) => {
            let site = sites::get(&mut write.tx, &request, origins, id).await?;
            Ok(reviewed(format!("the site {}", site.name), site.url))
        }
        (None, Some(id), None) => {
            let found = deployments::get(&mut write.tx, &request, origins, id).await?;
            if found.released_at.is_some() {
                return Ok(reviewed(format!("the deployment {id}"), found.preview_url));
            }
            Ok(Checked {
                words: format!("the deployment {id}, which has never been promoted"),
                unreviewed_upload_by: Some(deployments::uploader(&mut write.tx, &found).await?),
                url: found.preview_url,
            })
        }
        (None, None, Some(id)) => {
            let name: Option<String> = sqlx::query_scalar(
                "SELECT name FROM qr_workspaces WHERE account_id = $1 AND id = $2",
            )
            .bind(account)
            .bind(id)
            .fetch_optional(&mut *write.tx)
            .await?;
            let name = name.ok_or_else(|| Problem::not_found(id))?;
            write.caller.require_in(account, Right::QrRead, &name)?;
            Ok(reviewed(format!("the QR workspace {name}"), None))
        }
        _ => {
            let message = "give one at most of `site_id`, `deployment_id` and `qr_workspace_id`";
            Err(Problem::fault("", message).into())
        }
    }
}
