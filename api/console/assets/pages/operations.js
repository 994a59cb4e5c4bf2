// The list of operations, with search and filters.

import { list } from "../caller.js";
import { h } from "../dom.js";
import { nameOf } from "../figures/steps.js";
import { filters, menuFilter } from "../ui/forms.js";
import { card, empty, heading, pager, stacked, table } from "../ui/layout.js";
import { STATUSES, badge, progressBar } from "../ui/status.js";
import { ago, dim, link, number, took, words } from "../ui/text.js";

/** The choices of a menu of statuses. @type {[string, string][]} */
export const ANY_STATUS = [
  ["", "Any status"],
  ...STATUSES.map((status) => /** @type {[string, string]} */ ([status, words(status)])),
];

/** @param {Operation} operation */
function state({ error, blockers, progress, status }) {
  const reason = status !== "succeeded" && (error ?? blockers[0])?.message;
  if (reason) return h("span.dim.clamped", { title: reason }, reason);
  return (
    progress.total > 0 &&
    h("span.inline", {}, progressBar(progress), dim(`${number(progress.succeeded)} of ${number(progress.total)}`))
  );
}

/** @param {Operation[]} rows @param {Child} otherwise */
export const operationTable = (rows, otherwise) =>
  table(
    rows,
    {
      Operation: (row) => stacked(link(row.id, nameOf(row)), row.name ? row.kind : row.id),
      Status: (row) => badge(row.status),
      Detail: state,
      Submitted: (row) => ago(row.created_at),
      Took: (row) => took(row.started_at, row.finished_at),
    },
    otherwise,
  );

/** @type {Page} */
export async function operations({ query }) {
  const [search, status, kind, label, cursor] = ["search", "status", "kind", "label", "cursor"].map((key) =>
    query.get(key),
  );
  /** @type {Listed<Operation>} */
  const page = await list("/v1/operations", {
    search,
    status,
    kind,
    label,
    cursor,
    top_level: query.get("depth") !== "all",
  });
  const isFiltered = search || kind || label;
  const none =
    isFiltered || status
      ? empty("No operation matches", "Loosen the filters, or include steps.")
      : empty(
          "Nothing has run yet",
          "Submit a graph of steps:",
          "keelson ops submit examples/operations/pipeline.yaml",
        );
  const content = [
    heading("Operations", { below: "Everything that Keelson does in the background, newest first." }),
    filters(
      query,
      { search: "Search names", kind: "Kind", label: "Label, as team=data" },
      menuFilter(query, "status", "Status", ANY_STATUS),
      menuFilter(query, "depth", "Depth", [
        ["", "Top level"],
        ["all", "Include steps"],
      ]),
    ),
    card("", [operationTable(page.items, none), pager(page, query)]),
  ];
  // No index serves these filters, so they are not run again as often.
  return { title: "Operations", content, again: isFiltered || status ? 15 : 3 };
}
