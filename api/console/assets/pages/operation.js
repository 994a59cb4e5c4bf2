// One operation. It reads a parent's own counts and one page of its children, so it costs the same
// whether they number ten or 50,000.

import { to } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { nameOf, stepGraph, timeline } from "../figures/steps.js";
import { card, columns, empty, facts, heading, pager, pile, stacked, table, tabs } from "../ui/layout.js";
import { blockers, failure, notice } from "../ui/notices.js";
import { STATUSES, badge, pace, progressBar } from "../ui/status.js";
import { ago, code, counted, dim, exactly, link, moment, number, took, words } from "../ui/text.js";
import { operationTable } from "./operations.js";
import { steering } from "./steering.js";

const PER_PAGE = 100;

/** @type {Map<string, string>} */
const parentNames = new Map();

/** Asks only once: a token may be allowed a step's kind and not its parent's, and refusals are audited. @param {string} id */
async function parentName(id) {
  if (!parentNames.has(id)) parentNames.set(id, await get(`/v1/operations/${id}`).then(nameOf, () => id));
  return parentNames.get(id);
}

/** @param {Operation} own */
function troubles({ status, error, blockers: all, cancel_requested, finished_at }) {
  if (status === "succeeded") return null;
  const isStuck = status === "needs_attention" || all.some(({ code }) => code === "child_needs_attention");
  return [
    cancel_requested && !finished_at && notice("note", "It has been asked to stop"),
    !all.some(({ message }) => message === error?.message) && failure(error),
    blockers(isStuck ? "warn" : "idle", isStuck ? "It needs a person" : "What it waits for", all),
  ];
}

/** Its own events and its descendants'. @param {Operation} own @param {URLSearchParams} query */
async function events(own, query) {
  /** @type {Listed<Api<"Event">>} */
  const page = await get(`${own.import_path}/events`, { limit: PER_PAGE, cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Event: (row) => badge(row.type, row.type === "started" ? "idle" : undefined),
      ...(own.progress.total
        ? { Step: (/** @type {Api<"Event">} */ row) => link(row.operation_id, row.name ?? undefined) }
        : {}),
      Attempt: (row) => row.attempt || "–",
      Detail: (row) => row.error && stacked(h("span.verbatim", {}, row.error.message), row.error.code),
      Time: (row) => moment(row.created_at),
    },
    empty("No events yet", "Each attempt, and how it ended, appears here."),
  );
  return [rows, pager(page, query)];
}

/** @param {Operation} own @param {URLSearchParams} query */
async function children(own, query) {
  const { progress } = own;
  const [view, status] = [query.get("view"), query.get("status")];
  /** @type {Listed<Operation>} */
  const page = await get(`${own.import_path}/children`, { status, limit: PER_PAGE, cursor: query.get("cursor") });
  const none = empty("No step has this status now", "Choose another.");
  const drawn =
    view === "list"
      ? operationTable(page.items, none)
      : !page.items.length
        ? none
        : view === "timeline"
          ? timeline(own, page.items)
          : stepGraph(page.items);

  const choices = STATUSES.filter((each) => progress[each] || each === status).map(
    (each) => /** @type {[string, Child]} */ ([each, [words(each), " ", dim(number(progress[each]))]]),
  );
  const isPart = page.next_cursor || query.has("cursor");
  return [
    h(
      "div.toolbar",
      {},
      tabs("status", [["", ["All ", dim(number(progress.total))]], ...choices], status),
      progressBar(progress),
    ),
    drawn,
    isPart && h("p.aside", {}, `${counted(page.items.length, "step")} on this page, in the order submitted.`),
    pager(page, query),
  ];
}

/** @param {Operation} own */
function details(own) {
  const made = own.kind.startsWith("blueprint.")
    ? /** @type {{blueprint_id?: string, plan_id?: string} | null} */ (own.input)
    : null;
  const chips = (/** @type {string[]} */ all) => all.length > 0 && all.map((text) => h("code.chip", {}, text));
  return facts([
    ["ID", h("code", {}, own.id)],
    ["Blueprint", made?.blueprint_id && link(made.blueprint_id)],
    ["Plan", made?.plan_id && link(made.plan_id)],
    [
      "Attempt",
      own.attempt > 0 &&
        !own.progress.total &&
        (own.attempt > own.retry.max_attempts ? own.attempt : `${own.attempt} of ${own.retry.max_attempts}`),
    ],
    ["Queue", own.priority ? `${own.queue}, priority ${own.priority}` : own.queue],
    ["Worker", own.worker_name],
    [
      "Last heartbeat",
      own.heartbeat && [
        ago(own.heartbeat.at),
        " ",
        own.heartbeat.progress !== null && h("code", {}, JSON.stringify(own.heartbeat.progress)),
      ],
    ],
    ["Timeout", own.timeout_seconds ? exactly(own.timeout_seconds) : null],
    ["Submitted", moment(own.created_at)],
    ["Ended", own.finished_at && moment(own.finished_at)],
    ["Locks", chips(own.locks)],
    ["Labels", chips(Object.entries(own.labels).map(([key, value]) => `${key}=${value}`))],
  ]);
}

/** @type {Page} */
export async function operation({ id, query }) {
  /** @type {Operation} */
  const own = await get(`/v1/operations/${id}`);
  const view = query.get("view");
  const hasSteps = own.progress.total > 0;
  /** @type {[Child, string | null | undefined]} */
  const [body, parent] = await Promise.all([
    hasSteps && view !== "events" ? children(own, query) : events(own, query),
    own.parent_id && parentName(own.parent_id),
  ]);
  const views = tabs(
    "view",
    [
      ["", "Graph"],
      ["timeline", "Timeline"],
      ["list", "List"],
      ["events", "Events"],
    ],
    view,
  );
  const time =
    own.started_at && ` · ${own.finished_at ? "took" : "going for"} ${took(own.started_at, own.finished_at)}`;
  const content = [
    heading(nameOf(own), {
      above: [h("a", { href: to("operations") }, "Operations"), own.parent_id && link(own.parent_id, parent)],
      beside: badge(own.status),
      below: [own.kind, " · submitted ", ago(own.created_at), time],
      actions: steering(own),
    }),
    troubles(own),
    hasSteps ? card("Steps", body, views) : card("Attempts", body),
    columns(
      card("Details", details(own)),
      (own.input !== null || own.output !== null) &&
        pile(
          own.input !== null && card("Input", code(own.input)),
          own.output !== null && card("Output", code(own.output)),
        ),
    ),
  ];
  return { title: nameOf(own), content, again: own.status === "needs_attention" ? 3 : pace(own.status) };
}
