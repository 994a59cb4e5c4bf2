//! A site, its deployment and its domain.

use super::{Module, SECOND, assert_has};
use crate::{
    harness::text,
    hosted::{
        domains::{fresh_name, publish_record},
        sites::Hosting,
    },
    tenancy::{pass, path_of},
};

const SITES: &str = include_str!("sites.tf");

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_site_is_deployed_replaced_imported_and_destroyed_and_served_in_between() {
    let hosting = Hosting::start().await;
    hosting.active("domains").await;
    let (module, variables) =
        (Module::new(&hosting.tenant, SITES).await, format!("host = \"{}\"", fresh_name()));
    module.write("terraform.tfvars", &variables);
    assert_has(&module.apply(&[]).await, &["This keelson_deployment waits for review"]);
    let first = module.state();
    pass(&hosting.reviewer, &first["deployment"]).await;
    publish_record(&first["domain"]);
    module.assert_settled(&[]).await;

    assert_eq!(
        module.plan(&[SECOND]).await,
        ["replace deployment", "update domain", "update site"]
    );
    module.ok(&["apply", "plan"]).await;
    let (second, host) = (module.state(), &first["domain"]["name"]);
    hosting.tenant.get(&format!("{}?wait=60", path_of(&second["domain"]))).await.expect(200);
    assert_eq!(hosting.front(host).await, "one");
    pass(&hosting.reviewer, &second["deployment"]).await;
    assert_eq!(hosting.front(host).await, "two");
    module.assert_settled(&[SECOND]).await;

    // An import shows the name as the server spells it.
    let adopter = Module::new(&hosting.tenant, &SITES.replace("upper(", "lower(")).await;
    adopter.write("terraform.tfvars", &variables);
    let imports = second.iter().map(|(name, resource)| {
        format!("import {{\n  to = keelson_{name}.it\n  id = \"{}\"\n}}\n", text(&resource["id"]))
    });
    adopter.write("imports.tf", &imports.collect::<String>());
    let changes = adopter.plan(&[SECOND]).await;
    assert_eq!(changes, ["import domain", "import site", "replace deployment"]);
    adopter.ok(&["apply", "plan"]).await;
    adopter.assert_settled(&[SECOND]).await;

    adopter.apply(&["-destroy", SECOND]).await;
    for table in ["sites", "deployments", "site_blobs", "domains"] {
        assert_eq!(hosting.count(table).await, 0, "{table}");
    }
}
