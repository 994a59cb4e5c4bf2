// Named queues with their dead letters, and Keelson's own workers.

import { here } from "../address.js";
import { account, list, workers } from "../caller.js";
import { h } from "../dom.js";
import { actionButton, saying } from "../ui/forms.js";
import { card, empty, heading, pager, stacked, table } from "../ui/layout.js";
import { badge } from "../ui/status.js";
import { ago, duration, number, words } from "../ui/text.js";
import { operationTable } from "./operations.js";

/** @param {Api<"Queue">} queue */
function queueSwitch({ name, paused, account_id }) {
  const verb = paused ? "resume" : "pause";
  return actionButton({
    label: words(verb),
    question: `${words(verb)} the queue ${name}?`,
    explain: saying(
      paused ? "Its work is handed out again." : "Nothing more is handed out from it. Work under way goes on.",
    ),
    request: { href: `/v1/queues/${encodeURIComponent(name)}/${verb}` },
    body: () => ({ account_id }),
  });
}

/** @param {string} name */
const redrive = (name) =>
  actionButton({
    label: "Redrive",
    question: `Redrive the dead letters of ${name}?`,
    explain: saying("The newest 100 run again, with whatever else failed in their graphs. Any that cannot stay here."),
    request: { href: `/v1/queues/${encodeURIComponent(name)}/redrive` },
    body: () => ({ account_id: account }),
  });

/** @param {Api<"Worker">} worker */
function workerSwitch({ id, name, draining }) {
  const verb = draining ? "resume" : "drain";
  return actionButton({
    label: words(verb),
    question: `${words(verb)} the worker ${name}?`,
    explain: saying(draining ? "It takes new work again." : "It finishes what it has, and takes no new work."),
    request: { href: `/v1/workers/${id}/${verb}` },
  });
}

/** @param {Api<"Queue">} queue */
const limits = ({ concurrency, rate_per_second }) =>
  [concurrency && `${number(concurrency)} at once`, rate_per_second && `${rate_per_second} a second`]
    .filter(Boolean)
    .join(", ") || "No limits";

/** @type {Page} */
export async function queues({ query }) {
  const dead = query.get("dead");
  /** @type {[Listed<Api<"Queue">>, Api<"Worker">[] | null, Listed<Operation> | null]} */
  const [page, fleet, letters] = await Promise.all([
    list("/v1/queues", { cursor: query.get("after") }),
    workers(),
    dead ? list(`/v1/queues/${encodeURIComponent(dead)}/dead-letters`, { cursor: query.get("cursor") }) : null,
  ]);
  const rows = table(
    page.items,
    {
      Queue: (row) => stacked(h("strong", {}, row.name), limits(row)),
      Status: (row) => badge(row.paused ? "paused" : "active"),
      Waiting: (row) => number(row.depth),
      Oldest: (row) => (row.depth ? duration(row.oldest_age_seconds) : "–"),
      Running: (row) => number(row.running),
      "Dead letters": (row) =>
        row.dead_letters ? h("a", { href: here({ dead: row.name }) }, number(row.dead_letters)) : "0",
      Actions: queueSwitch,
    },
    empty(
      "No named queues yet",
      "A queue is listed once it has been given a task, a limit or a pause:",
      "keelson ops submit examples/operations/tasks.yaml",
    ),
  );
  const crew =
    fleet &&
    table(
      fleet,
      {
        Worker: (row) => stacked(h("strong", {}, row.name), row.id),
        Status: (row) => badge(row.draining ? "draining" : "active"),
        Running: (row) => number(row.running),
        Joined: (row) => ago(row.started_at),
        Heartbeat: (row) => ago(row.heartbeat_at),
        Actions: workerSwitch,
      },
      empty("No worker is alive", "Nothing runs until one starts:", "keelson worker"),
    );
  const content = [
    heading("Queues", { below: "Where work waits, and who takes it." }),
    card("", [rows, pager(page, query, "after")]),
    letters &&
      card(
        `Dead letters of ${dead}`,
        [
          operationTable(letters.items, empty("None", "No task of this queue has failed for good.")),
          pager(letters, query),
        ],
        dead && letters.items.length > 0 && redrive(dead),
      ),
    crew && card("Workers", crew),
  ];
  return { title: "Queues", content, again: 3 };
}
