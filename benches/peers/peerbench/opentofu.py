"""The plans and applies in OpenTofu."""

import json
import subprocess
import time
from pathlib import Path
from tempfile import mkdtemp

from .bench import Bench
from .postgres import scalar
from .processes import PATIENCE, kill, output, started, until
from .samples import Sample, expect

_APPLY = ("apply", "-auto-approve", "-input=false", "-no-color")
_VALUES = """
resource "terraform_data" "r" {
  for_each = local.keys
  input    = each.key
}
"""
# At this size a run takes so long that the second plan, which has no target, is left out.
_LARGEST_REPLAN = 1_000


def _roles(bench: Bench, prefix: str) -> str:
    postgres, mirror = bench.postgres, bench.cache / "conda/plugins"
    source = next(mirror.glob("*/*/postgresql")).relative_to(mirror)
    return f"""
terraform {{
  required_providers {{
    postgresql = {{ source = "{source}" }}
  }}
}}
provider "postgresql" {{
  host             = "127.0.0.1"
  port             = {postgres.port}
  username         = "postgres"
  password         = "{postgres.password}"
  sslmode          = "disable"
  expected_version = "{scalar(postgres.admin, "SHOW server_version").split()[0]}"
}}
resource "postgresql_role" "r" {{
  for_each = local.keys
  name     = "{prefix}${{each.key}}"
}}
"""


class _Project:
    def __init__(self, bench: Bench, resources: str, size: int) -> None:
        self.folder = Path(mkdtemp(dir=bench.scratch))
        self.tofu = str(bench.cache / "conda/bin/tofu")
        self.env = {"TF_CLI_CONFIG_FILE": str(self.folder / "tofurc"), "CHECKPOINT_DISABLE": "1"}
        # With a mirror as the only source, OpenTofu asks no registry.
        mirror = f'filesystem_mirror {{\npath = "{bench.cache / "conda/plugins"}"\n}}'
        (self.folder / "tofurc").write_text(f"provider_installation {{\n{mirror}\n}}\n")
        # The keys are walked again for every instance, which is far slower for a set than a map.
        keys = f"locals {{\n  keys = {json.dumps({str(n): n for n in range(size)})}\n}}"
        (self.folder / "main.tf").write_text(keys + resources)
        self.timed("init", "-input=false")

    def timed(self, *arguments: str) -> float:
        began = time.perf_counter()
        output([self.tofu, *arguments], self.env, cwd=self.folder)
        return time.perf_counter() - began

    def state(self) -> list[str]:
        """The IDs of the resources in its state."""
        state = json.loads((self.folder / "terraform.tfstate").read_text() or "{}")
        return [
            instance["attributes"]["id"]
            for resource in state.get("resources", [])
            for instance in resource["instances"]
        ]


def _kill_halfway(bench: Bench, project: _Project, prefix: str, size: int) -> Sample:
    roles, command = bench.postgres.roles, [project.tofu, *_APPLY]
    with started(command, project.env, cwd=project.folder) as tofu:
        until("half the roles", lambda: len(roles(prefix)) >= size / 2, tofu, 0.005)
        kill(tofu)
    at_kill = len(roles(prefix))
    # Keelson gets a restart, so OpenTofu gets another apply. It fails on roles that it forgot.
    with started(command, project.env, cwd=project.folder, stderr=subprocess.DEVNULL) as tofu:
        tofu.wait(PATIENCE)
    return {"at_kill": at_kill, "orphans": len(roles(prefix) - set(project.state()))}


def _run(bench: Bench, work: str, size: int) -> Sample:
    with bench.postgres.role_prefix() as prefix:
        project = _Project(bench, _VALUES if work == "values" else _roles(bench, prefix), size)
        if work == "kill":
            return _kill_halfway(bench, project, prefix, size)
        sample = {"seconds": project.timed(*_APPLY)}
        if size <= _LARGEST_REPLAN:
            sample["replan"] = project.timed("plan", "-detailed-exitcode", "-input=false")
        expect("resources in state", len(project.state()), size)
        if work == "roles":
            expect("roles", bench.postgres.roles(prefix), set(project.state()))
        return sample


def measure(bench: Bench, work: str, size: int, runs: int) -> list[Sample]:
    return [_run(bench, work, size) for _ in range(runs)]
