// One run of a workflow, drawn on the diagram of its states.

import { to } from "../address.js";
import { Refusal, get } from "../api.js";
import { h } from "../dom.js";
import { trailOf } from "../figures/states.js";
import { allowedActions, saying } from "../ui/forms.js";
import { card, empty, heading, pager, table, withSide } from "../ui/layout.js";
import { blockers, failure } from "../ui/notices.js";
import { badge, pace } from "../ui/status.js";
import { ago, between, code, duration, link, number, took } from "../ui/text.js";
import { drawn } from "./workflows.js";

/** A history has no bound, so the diagram follows only its start. */
const MOST_EVENTS = 10_000;

/** The history of the run last shown. It only grows, so each look reads just what is new. */
let known = { id: "", events: /** @type {Api<"HistoryEvent">[]} */ ([]) };

/** @param {Api<"Run">} own */
async function history({ id, import_path }) {
  let events = known.id === id ? known.events : [];
  while (events.length < MOST_EVENTS) {
    /** @type {Listed<Api<"HistoryEvent">>} */
    const page = await get(`${import_path}/history`, { limit: 500, cursor: events.at(-1)?.id });
    // Payloads can be large, and the diagram needs only names.
    events = events.concat(page.items.map((event) => ({ ...event, details: { name: subject(event).name } })));
    if (!page.next_cursor) break;
  }
  known = { id, events };
  return events;
}

/** @param {Api<"HistoryEvent">} event */
const subject = ({ details }) => /** @type {{name?: string, error?: string}} */ (details ?? {});

/** A run outlives its workflow. @param {unknown} error */
function orDeleted(error) {
  if (error instanceof Refusal && error.problem.status === 404) return null;
  throw error;
}

/** @type {Page} */
export async function run({ id, query }) {
  /** @type {Api<"Run">} */
  const own = await get(`/v1/workflows/runs/${id}`);
  /** @type {[Api<"WorkflowVersion"> | null, Api<"HistoryEvent">[], Listed<Api<"HistoryEvent">>]} */
  const [version, events, latest] = await Promise.all([
    get(`/v1/workflows/${own.workflow_id}/versions/${own.version}`).catch(orDeleted),
    history(own),
    get(`${own.import_path}/history`, { reverse: true, cursor: query.get("cursor") }),
  ]);
  const picture = version
    ? [
        drawn(version, { trail: trailOf(events), status: own.status }),
        events.length >= MOST_EVENTS &&
          h("p.aside", {}, `The diagram follows only the first ${number(events.length)} events.`),
      ]
    : empty("No diagram", "Its workflow was deleted, or it tried out a single state.");
  const rows = table(latest.items, {
    Event: (row) =>
      row.details ? h("details", {}, h("summary", {}, row.type), code(row.details)) : h("span.indented", {}, row.type),
    About: (row) => subject(row).name ?? subject(row).error,
    After: (row) =>
      h("time", { datetime: row.timestamp, title: row.timestamp }, duration(between(own.created_at, row.timestamp))),
  });
  const actions = allowedActions(own, {
    cancel: {
      label: "Cancel run",
      weight: "danger",
      question: "Cancel this run?",
      explain: saying("It ends at once, and its tasks are cancelled."),
      done: "Cancelled.",
    },
    redrive: {
      label: "Redrive",
      weight: "primary",
      question: "Redrive this run?",
      explain: saying("It goes on from the states where it stopped."),
      done: "Redriven.",
    },
  });
  const content = [
    heading(own.name, {
      above: [h("a", { href: to("workflows") }, "Workflows"), link(own.workflow_id, own.workflow_name)],
      beside: badge(own.status),
      below: [
        `Version ${own.version} · started `,
        ago(own.created_at),
        ` · ${took(own.created_at, own.finished_at)} · `,
        link(own.operation_id, "its tasks"),
      ],
      actions,
    }),
    own.status === "failed" && failure(own.error),
    blockers("warn", "What it waits for", own.blockers),
    withSide(card("States", picture), [
      card("Input", code(own.input)),
      own.output !== null && card("Output", code(own.output)),
    ]),
    card("History, newest first", [rows, pager(latest, query)]),
  ];
  return { title: own.name, content, again: pace(own.status) };
}
