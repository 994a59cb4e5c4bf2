// The list of schedules, and one schedule with its firings.

import { to } from "../address.js";
import { get } from "../api.js";
import { list } from "../caller.js";
import { h } from "../dom.js";
import { allowedActions, saying } from "../ui/forms.js";
import { card, columns, empty, facts, heading, pager, stacked, table } from "../ui/layout.js";
import { blockers } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, code, exactly, link, moment, words } from "../ui/text.js";

/** @param {Api<"Schedule">} schedule */
const timing = ({ cron, time_zone, interval_seconds }) =>
  cron ? [h("code", {}, cron), ` ${time_zone}`] : `Every ${exactly(interval_seconds ?? 0)}`;

/** @param {Api<"Schedule">} schedule */
function target({ target: { operation, workflow_id, drift } }) {
  if (workflow_id) return link(workflow_id, "A workflow run");
  return drift ? link(drift, "A check for drift") : `An operation: ${operation?.name ?? operation?.kind}`;
}

/** @type {Page} */
export async function schedules({ query }) {
  /** @type {Listed<Api<"Schedule">>} */
  const page = await list("/v1/schedules", { cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Schedule: (row) => stacked(link(row.id, row.name), timing(row)),
      Status: (row) => badge(row.status),
      Starts: target,
      Next: (row) => ago(row.next_due_at),
      Last: (row) => (row.last_outcome ? badge(row.last_outcome) : "–"),
    },
    empty(
      "No schedules yet",
      "A schedule starts an operation, a workflow or a check for drift at set times:",
      "keelson schedule create shop-drift --every 6h --drift shop",
    ),
  );
  const content = [
    heading("Schedules", { below: "Work that starts at set times." }),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "Schedules", content, again: 5 };
}

/** @type {Page} */
export async function schedule({ id, query }) {
  const path = `/v1/schedules/${id}`;
  /** @type {[Api<"Schedule">, Listed<Api<"Firing">>]} */
  const [own, firings] = await Promise.all([
    get(path),
    get(`${path}/firings`, { cursor: query.get("cursor"), limit: 25 }),
  ]);
  const result = (
    /** @type {Api<"Firing">} */ { plan_id, operation_id, operation_status, review_packet_id, reason },
  ) => {
    const made = plan_id ?? operation_id ?? review_packet_id;
    return made ? h("span.inline", {}, operation_status && badge(operation_status), link(made)) : reason?.message;
  };
  const rows = table(
    firings.items,
    {
      Due: (row) => stacked(moment(row.scheduled_at), row.manual && "Run by hand"),
      Outcome: (row) => badge(row.outcome),
      Result: result,
    },
    empty("It has not fired yet", "Each due time, and what became of it, appears here."),
  );
  const actions = allowedActions(own, {
    pause: {
      label: "Pause",
      question: `Pause ${own.name}?`,
      explain: saying("It starts nothing until it is resumed. Work under way goes on."),
      done: "Paused.",
    },
    resume: {
      label: "Resume",
      question: `Resume ${own.name}?`,
      explain: saying("It fires again when it is due."),
      done: "Resumed.",
    },
    run: {
      label: "Run now",
      weight: "primary",
      question: `Run ${own.name} now?`,
      explain: saying("This does not move its next due time."),
      done: "Fired.",
    },
  });
  const settings = facts([
    ["Starts", target(own)],
    ["Next", own.next_due_at && [moment(own.next_due_at), ", ", ago(own.next_due_at)]],
    ["Overlap", words(own.overlap)],
    ["Catch-up", words(own.catch_up)],
    ["Variables", own.variable_names.join(", ")],
  ]);
  const content = [
    heading(own.name, {
      above: [h("a", { href: to("schedules") }, "Schedules")],
      beside: badge(own.status),
      below: timing(own),
      actions,
    }),
    blockers("warn", "What stands in its way", own.blockers),
    card("Firings", [rows, pager(firings, query)]),
    columns(card("Settings", settings), card("Target", code(own.target))),
  ];
  return { title: own.name, content, again: 3 };
}
