// The list of workflows and their runs, and one workflow.

import { to } from "../address.js";
import { Refusal, get, parse } from "../api.js";
import { list } from "../caller.js";
import { h } from "../dom.js";
import { MOST_STATES, stateDiagram, statesOf } from "../figures/states.js";
import { actionButton, field, menuFilter } from "../ui/forms.js";
import { card, empty, folded, heading, pager, stacked, table } from "../ui/layout.js";
import { badge } from "../ui/status.js";
import { ago, code, link, took, words } from "../ui/text.js";
import { ANY_STATUS } from "./operations.js";

/**
 * @param {Api<"WorkflowVersion">} version
 * @param {Parameters<typeof stateDiagram>[1]} [run]
 */
export function drawn({ document }, run) {
  const flow = /** @type {import("../figures/states.js").Flow} */ (document);
  if (statesOf(flow).length <= MOST_STATES) return stateDiagram(flow, run);
  return empty("Too large to draw", `A diagram holds up to ${MOST_STATES} states.`);
}

/** @param {URLSearchParams} query @param {import("../api.js").Query} [within] */
async function runsCard(query, within = {}) {
  /** @type {Listed<Api<"Run">>} */
  const page = await list("/v1/workflows/runs", {
    ...within,
    status: query.get("status"),
    cursor: query.get("cursor"),
    limit: 25,
  });
  const rows = table(
    page.items,
    {
      Run: (row) => stacked(link(row.id, row.name), !within.workflow_id && row.workflow_name),
      Status: (row) => stacked(badge(row.status), row.error?.code),
      Started: (row) => ago(row.created_at),
      Took: (row) => took(row.created_at, row.finished_at),
    },
    empty(
      "No runs",
      query.has("status")
        ? "None has this status."
        : "Start one from a workflow's page, a schedule or the command line.",
    ),
  );
  return card("Runs", [rows, pager(page, query)], menuFilter(query, "status", "Status", ANY_STATUS));
}

/** @type {Page} */
export async function workflows({ query }) {
  /** @type {[Listed<Api<"Workflow">>, HTMLElement]} */
  const [page, runs] = await Promise.all([
    list("/v1/workflows", { cursor: query.get("after"), limit: 10 }),
    runsCard(query),
  ]);
  const rows = table(
    page.items,
    {
      Workflow: (row) => link(row.id, row.name),
      Type: (row) => words(row.type),
      Version: (row) => row.version,
      Changed: (row) => ago(row.updated_at),
    },
    empty(
      "No workflows yet",
      "A workflow is a state machine in Amazon States Language. Store and run one:",
      "keelson workflow run examples/workflows/saga.yaml --input '{trip: oslo, card: good}'",
    ),
  );
  const content = [
    heading("Workflows", { below: "State machines, and their runs." }),
    card("", [rows, pager(page, query, "after")]),
    runs,
  ];
  return { title: "Workflows", content, again: 3 };
}

/** The JSON that was typed in a dialog. @param {string} text */
export function input(text) {
  try {
    return parse(text.trim() || "{}");
  } catch (error) {
    const message = /** @type {SyntaxError} */ (error).message;
    throw new Refusal({
      title: "The input is not JSON",
      message,
      status: 400,
      code: "malformed_request",
      remediation: "Correct it there.",
    });
  }
}

/** @type {Page} */
export async function workflow({ id, query }) {
  /** @type {Api<"Workflow">} */
  const own = await get(`/v1/workflows/${id}`);
  const [version, runs] = await Promise.all([
    get(`${own.import_path}/versions/${own.version}`),
    runsCard(query, { workflow_id: id, account_id: own.account_id }),
  ]);
  const start = actionButton({
    label: "Start a run",
    weight: "primary",
    question: `Start ${own.name}`,
    explain: () =>
      field("Input, as JSON", h("textarea", { name: "input", rows: 6, placeholder: "{}", spellcheck: "false" })),
    request: { href: "/v1/workflows/runs" },
    body: (fields) => ({ workflow_id: id, account_id: own.account_id, input: input(String(fields.get("input"))) }),
    follow: true,
  });
  const content = [
    heading(own.name, {
      above: [h("a", { href: to("workflows") }, "Workflows")],
      below: `${words(own.type)} · version ${own.version}`,
      actions: start,
    }),
    card("States", drawn(version)),
    runs,
    folded("Definition", code(own.definition)),
  ];
  return { title: own.name, content, again: 5 };
}
