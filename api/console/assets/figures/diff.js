// A plan's changes, as a diff.

import { h } from "../dom.js";
import { badge } from "../ui/status.js";
import { dim, number } from "../ui/text.js";

/** Each action's sign and tone. @type {Record<Api<"Action">, [string, import("../ui/status.js").Tone]>} */
const ACTIONS = {
  create: ["+", "good"],
  update: ["~", "warn"],
  replace: ["±", "bad"],
  delete: ["−", "bad"],
  import: ["←", "note"],
  rename: ["→", "note"],
  detach: ["/", "note"],
};

/** Changes are drawn a part at a time, since a plan can hold 50,000. */
export const CHANGES_PER_PAGE = 200;

/** The actions that a plan has, with their counts. @param {Api<"Summary">} summary */
export const countsOf = (summary) =>
  /** @type {Api<"Action">[]} */ (Object.keys(ACTIONS))
    .filter((action) => summary[action])
    .map((action) => ({ action, count: summary[action] }));

/** @param {Api<"Summary">} summary */
export function summaryOf(summary) {
  const parts = countsOf(summary).map(({ action, count }) =>
    h("span", { "data-tone": ACTIONS[action][1] }, `${number(count)} to ${action}`),
  );
  return h(
    "span.summary",
    {},
    parts.length ? parts : dim("No changes"),
    summary.unchanged > 0 && dim(`${number(summary.unchanged)} unchanged`),
  );
}

/** Placeholders go unquoted, which tells them from strings that merely look like them. @param {unknown} value @param {Api<"FieldChange">} field */
function shown(value, { sensitive, unknown }) {
  const isPlaceholder = (sensitive && value === "(sensitive)") || (unknown && value === "(known after apply)");
  if (isPlaceholder) return h("em", {}, String(value));
  const short = JSON.stringify(value);
  return short.length > 60 ? JSON.stringify(value, null, 2) : short;
}

/** @param {Api<"FieldChange">[]} fields */
function fieldLines(fields) {
  const lines = fields.map((field) => [
    h("dt", {}, field.field),
    h(
      "dd",
      {},
      field.before !== null && h("del", {}, shown(field.before, field)),
      field.before !== null && field.after !== null && dim(" → "),
      field.after !== null && h("ins", {}, shown(field.after, field)),
      field.forces_replacement && h("strong", { "data-tone": "bad" }, " forces replacement"),
    ),
  ]);
  return fields.length > 0 && h("dl", {}, lines);
}

/** @param {Api<"Change">[]} changes @param {Api<"FieldChange">[]} outputs */
export function diff(changes, outputs) {
  const block = (
    /** @type {Api<"Change">} */ { action, logical_name, kind, drift, create_before_destroy, reason, fields },
  ) =>
    h(
      "article",
      {},
      h(
        "header",
        {},
        h("span.sign", { "data-tone": ACTIONS[action][1] }, `${ACTIONS[action][0]} ${action}`),
        h("h3", {}, logical_name),
        h("code.dim", {}, kind),
        drift && badge("drifted"),
        create_before_destroy && dim("new one first"),
        h("span.dim.reason", {}, reason),
      ),
      fieldLines(fields),
    );
  const last = outputs.length > 0 && h("article", {}, h("header", {}, h("h3", {}, "Outputs")), fieldLines(outputs));
  return h("div.diff", {}, changes.map(block), last);
}
