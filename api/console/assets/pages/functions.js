// The list of functions, and one function with its invocations and versions.

import { here, to } from "../address.js";
import { get } from "../api.js";
import { list } from "../caller.js";
import { h } from "../dom.js";
import { actionButton, allowedActions, field, menuFilter, saying } from "../ui/forms.js";
import { card, columns, empty, facts, folded, heading, pager, stacked, table } from "../ui/layout.js";
import { blockers, failure } from "../ui/notices.js";
import { badge, isMoving } from "../ui/status.js";
import { ago, code, duration, link } from "../ui/text.js";
import { ANY_STATUS } from "./operations.js";
import { input } from "./workflows.js";

/** @param {{timeout_seconds: number, memory_mb: number}} version */
const limits = ({ timeout_seconds, memory_mb }) => `${timeout_seconds} s, ${memory_mb} MiB`;

/** @param {Api<"Invocation">} invocation */
const ran = ({ duration_ms }) => (typeof duration_ms === "number" ? duration(duration_ms / 1000) : "–");

/** @type {Page} */
export async function functions({ query }) {
  /** @type {Listed<Api<"Function">>} */
  const page = await list("/v1/functions", { cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Function: (row) => stacked(link(row.id, row.name), row.description),
      Status: (row) => badge(row.status),
      Version: (row) => stacked(row.version, limits(row)),
      Events: (row) => row.event_types.join(", ") || "–",
      Changed: (row) => ago(row.updated_at),
    },
    empty(
      "No functions yet",
      "With the service “functions”, Keelson runs your JavaScript:",
      "keelson functions deploy examples/functions/price.js",
    ),
  );
  const content = [
    heading("Functions", { below: "JavaScript that requests, schedules, events and workflows invoke." }),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "Functions", content, again: 5 };
}

/** @param {string} title @param {Api<"Invocation">} invocation */
function invocationCard(title, { id, status, event, output, error, thrown, logs }) {
  const line = (/** @type {Api<"LogLine">} */ { elapsed_ms, level, message }) =>
    `${String(elapsed_ms).padStart(5)} ms  ${level.padEnd(5)}  ${message}`;
  const message = [error?.message, ...(thrown?.trace ?? [])].join("\n  ");
  const parts = facts([
    ["Operation", link(id)],
    ["Error", failure(error && { code: error.code, message })],
    ["Log", logs.length > 0 && code(logs.map(line).join("\n"))],
    ["Event", code(JSON.stringify(event, null, 2))],
    ["Result", status === "succeeded" && code(JSON.stringify(output, null, 2))],
  ]);
  return card(title, parts, badge(status));
}

/** @param {Api<"Function">} own @param {Api<"FunctionVersion">} version */
function makeLive({ next_allowed_actions, revision }, { version }) {
  const request = next_allowed_actions.find(({ action }) => action === "rollback");
  if (!request) return null;
  return actionButton({
    label: "Make live",
    question: `Make version ${version} live?`,
    explain: saying("Runs that start from now on use its code and its limits."),
    request,
    revision,
    body: () => ({ version }),
    done: "Rolled back.",
  });
}

/** @type {Page} */
export async function hostedFunction({ id, query }) {
  const path = `/v1/functions/${id}`;
  /** @type {[Api<"Function">, Listed<Api<"Invocation">>, Listed<Api<"FunctionVersion">>]} */
  const [own, calls, versions] = await Promise.all([
    get(path),
    get(`${path}/invocations`, { status: query.get("status"), cursor: query.get("cursor"), limit: 10 }),
    get(`${path}/versions`, { cursor: query.get("before"), limit: 5 }),
  ]);
  const chosen = query.get("invocation");
  const shownId = chosen ?? calls.items[0]?.id;
  /** @type {Api<"Invocation"> | null} */
  const shown = shownId ? await get(`${path}/invocations/${encodeURIComponent(shownId)}`) : null;

  const open = (/** @type {Api<"Invocation">} */ row) =>
    h("a", { href: here({ cursor: query.get("cursor"), invocation: row.id }) }, ago(row.created_at));
  const callRows = table(
    calls.items,
    {
      Started: open,
      Status: (row) => stacked(badge(row.status), row.thrown?.name ?? row.error?.code),
      Version: (row) => row.version ?? "–",
      Ran: ran,
    },
    empty("No invocations", query.has("status") ? "None has this status." : "Each appears here, with its log."),
  );
  const versionRows = table(versions.items, {
    Version: (row) => row.version,
    Deployed: (row) => stacked(ago(row.created_at), row.deployed_by),
    Limits: limits,
    Live: (row) => (row.live ? badge("live", "good") : makeLive(own, row)),
  });
  const actions = allowedActions(own, {
    invoke: {
      label: "Invoke",
      weight: "primary",
      question: `Invoke ${own.name}`,
      explain: () =>
        field("Event, as JSON", h("textarea", { name: "event", rows: 6, placeholder: "{}", spellcheck: "false" })),
      body: (fields) => ({ event: input(String(fields.get("event"))) }),
      done: "Invoked.",
    },
  });
  const settings = facts([
    ["Description", own.description],
    ["ARN", h("code", {}, own.arn)],
    ["Limits", limits(own)],
    ["Events", own.event_types.join(", ")],
  ]);
  const content = [
    heading(own.name, {
      above: [h("a", { href: to("functions") }, "Functions")],
      beside: badge(own.status),
      below: `Version ${own.version} is live`,
      actions,
    }),
    blockers("warn", "What stands in its way", own.blockers),
    shown && invocationCard(chosen ? "Invocation" : "Latest invocation", shown),
    card("Invocations", [callRows, pager(calls, query)], menuFilter(query, "status", "Status", ANY_STATUS)),
    columns(card("Versions", [versionRows, pager(versions, query, "before")]), card("Settings", settings)),
    folded("Source", code(own.source)),
  ];
  return { title: own.name, content, again: calls.items.some(({ status }) => isMoving(status)) ? 1 : 5 };
}
