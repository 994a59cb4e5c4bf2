//! One configuration, kept by Keelson and by OpenTofu side by side.

use std::{fs, process::Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::{connect_real, real_mirror, real_source, resource, with_mirror};
use crate::harness::{Blueprint, Stack, actions, text};

/// What `SIDE` stands for in Keelson's configuration and in OpenTofu's, so that they do not collide.
pub const SIDES: [&str; 2] = ["ours", "theirs"];

pub struct Twin {
    pub stack: Stack,
    pub blueprint: Blueprint,
    folder: TempDir,
    /// OpenTofu's module without its resources.
    head: Value,
    /// `[TYPE, SPEC]` by name. A reference is written as Keelson has it.
    resources: Value,
}

impl Twin {
    pub async fn new(provider: &str, settings: Value) -> Self {
        let stack = with_mirror(&real_mirror()).await;
        connect_real(&stack, provider, settings.clone()).await;
        let blueprint = Blueprint::new(&stack.api, "twin", json!({"resources": {}})).await;
        let head = json!({
            "terraform": {"required_providers": {provider: {"source": real_source(provider)}}},
            "provider": {provider: settings},
        });
        let folder = TempDir::new().unwrap();
        let mirror = format!("filesystem_mirror {{\npath = {}\n}}", json!(real_mirror()));
        let only_source = format!("provider_installation {{\n{mirror}\n}}\n");
        fs::write(folder.path().join("tofurc"), only_source).unwrap();
        fs::write(folder.path().join("main.tf.json"), head.to_string()).unwrap();
        let twin = Self { stack, blueprint, folder, head, resources: json!({}) };
        twin.tofu(&["init"]).await;
        twin
    }

    async fn tofu(&self, arguments: &[&str]) -> String {
        let mut tofu = Command::new("tofu");
        tofu.args(arguments).current_dir(&self.folder).stdin(Stdio::null()).kill_on_drop(true);
        tofu.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        tofu.env("HOME", self.folder.path()).env("TF_CLI_CONFIG_FILE", "tofurc");
        let output = tofu.output().await.unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "tofu {arguments:?} failed:\n{said}");
        said
    }

    fn address(&self, name: &str) -> String {
        format!("{}.{name}", text(&self.resources[name][0]))
    }

    /// Adds resources to both configurations, or rewrites them.
    pub async fn write(&mut self, resources: Value) {
        let all = self.resources.as_object_mut().unwrap();
        all.extend(resources.as_object().unwrap().clone());
        let all = all.clone();
        let (mut ours, mut theirs) = (json!({}), self.head.clone());
        for (name, entry) in &all {
            let (type_name, spec) = (text(&entry[0]), entry[1].to_string());
            let parse =
                |spec: &str, side| serde_json::from_str(&spec.replace("SIDE", side)).unwrap();
            ours[name] = resource(type_name, parse(&spec, SIDES[0]));
            let spec = all.keys().fold(spec, |spec, name| {
                spec.replace(&format!("${{{name}."), &format!("${{{}.", self.address(name)))
            });
            theirs["resource"][type_name][name] = parse(&spec, SIDES[1]);
        }
        self.blueprint.revise(ours).await;
        fs::write(self.folder.path().join("main.tf.json"), theirs.to_string()).unwrap();
    }

    /// OpenTofu's plan, which it saves, as [`actions`] would give it.
    async fn their_plan(&self, mode: &[&str]) -> Vec<String> {
        let output = self.tofu(&[&["plan", "-json", "-out=plan"], mode].concat()).await;
        let lines = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let changes = lines.filter(|line| line["type"] == "planned_change").map(|line| {
            let change = &line["change"];
            format!("{} {}", text(&change["action"]), text(&change["resource"]["resource_name"]))
        });
        let mut changes: Vec<_> = changes.collect();
        changes.sort();
        changes
    }

    /// Checks that both plan `expected`, applies both, and checks that neither has more to do.
    pub async fn converge(&self, expected: &[&str]) -> Value {
        let (plan, theirs) = tokio::join!(self.blueprint.plan(), self.their_plan(&[]));
        assert_eq!(plan["status"], "ready", "{plan:#}");
        assert_eq!(actions(&plan), theirs, "{plan:#}");
        assert_eq!(theirs, expected);
        tokio::join!(self.blueprint.apply(&plan), self.tofu(&["apply", "plan"]));
        let (_, left) = tokio::join!(self.blueprint.assert_converged(), self.their_plan(&[]));
        assert_eq!(left, [""; 0]);
        plan
    }

    pub async fn change(&mut self, resources: Value, expected: &[&str]) -> Value {
        self.write(resources).await;
        self.converge(expected).await
    }

    /// Makes both forget a resource, and import it by the ID that each is given.
    pub async fn reimport(&self, name: &str, [ours, theirs]: [&str; 2]) {
        let detach = json!({"mode": "detach", "logical_names": [name]});
        self.blueprint.apply(&self.blueprint.plan_with(detach).await).await;
        self.tofu(&["state", "rm", &self.address(name)]).await;
        self.import(name, [ours, theirs]).await;
    }

    pub async fn import(&self, name: &str, [ours, theirs]: [&str; 2]) {
        let import = json!({"mode": "import", "logical_name": name, "resource_id": ours});
        let plan = self.blueprint.plan_with(import).await;
        assert_eq!(actions(&plan), [format!("import {name}")], "{plan:#}");
        self.blueprint.apply(&plan).await;
        self.tofu(&["import", &self.address(name), theirs]).await;
    }

    pub async fn attributes(&self, name: &str) -> Value {
        self.blueprint.state().await["resources"][name]["attributes"].take()
    }

    pub async fn destroy(&self) {
        let plan = self.blueprint.plan_with(json!({"mode": "destroy"})).await;
        assert_eq!(actions(&plan), self.their_plan(&["-destroy"]).await);
        assert_eq!(actions(&plan).len(), self.resources.as_object().unwrap().len());
        tokio::join!(self.blueprint.apply(&plan), self.tofu(&["apply", "plan"]));
        assert_eq!(self.blueprint.mapped().await, [""; 0]);
        self.stack.assert_at_rest().await;
    }
}
