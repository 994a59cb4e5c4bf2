// The blocks that pages are made of.

import { here } from "../address.js";
import { h } from "../dom.js";

/**
 * The top of a page.
 * @param {string} title
 * @param {{above?: Child[], beside?: Child, below?: Child, actions?: Child}} [parts] `above` is the way here.
 */
export const heading = (title, { above, beside, below, actions } = {}) =>
  h(
    "header.heading",
    {},
    h(
      "div",
      {},
      above &&
        h(
          "nav.crumbs",
          { "aria-label": "Breadcrumb" },
          above.map((part) => part && h("span", {}, part)),
        ),
      h("div.title", {}, h("h1", {}, title), beside),
      below && h("p.dim", {}, below),
    ),
    h("div.actions", {}, actions),
  );

/** @param {string} title @param {Child} content @param {Child} [tools] */
export const card = (title, content, tools) =>
  h(
    "section.card",
    { "data-key": title, "aria-label": title },
    title && h("header", {}, h("h2", {}, title), tools),
    content,
  );

/** A card that starts closed. @param {string} title @param {Child} content */
export const folded = (title, content) => h("details.card", { "data-key": title }, h("summary", {}, title), content);

/** Cards side by side, where there is room. @param {...Child} cards */
export const columns = (...cards) => h("div.columns", { "data-key": "columns" }, cards);

/** Cards beside a narrower column, where there is room. @param {Child} main @param {Child} side */
export const withSide = (main, side) => h("div.columns.uneven", { "data-key": "columns" }, pile(main), pile(side));

/** Cards one above another. @param {...Child} cards */
export const pile = (...cards) => h("div.pile", {}, cards);

/** Stands where a list would be. @param {string} title @param {Child} advice @param {string} [command] */
export const empty = (title, advice, command) =>
  h("div.empty", {}, h("strong", {}, title), h("p", {}, advice), command && h("code", {}, command));

/** Names and values. Those with no value are left out. @param {[string, Child][]} pairs */
export const facts = (pairs) =>
  h(
    "dl.facts",
    {},
    pairs.map(([name, value]) => (value || value === 0) && h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** A name, with a lesser line below it. @param {Child} main @param {Child} lesser */
export const stacked = (main, lesser) => h("div.stacked", {}, h("div", {}, main), lesser && h("small", {}, lesser));

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Record<string, (row: Row) => Child>} cells By their column's name.
 * @param {Child} [otherwise] What to show if there are no rows.
 */
export function table(rows, cells, otherwise) {
  if (!rows.length) return otherwise;
  const all = Object.entries(cells);
  const line = (/** @type {Row} */ row) =>
    h(
      "tr",
      { "data-key": /** @type {{id?: string}} */ (row).id },
      all.map(([name, cell]) => h("td", { "data-label": name }, cell(row))),
    );
  const names = h(
    "tr",
    {},
    all.map(([name]) => h("th", { scope: "col", "data-label": name }, h("span", {}, name))),
  );
  return h("div.table", {}, h("table", {}, h("thead", {}, names), h("tbody", {}, rows.map(line))));
}

/**
 * Links to the first and the next page of a list.
 * @param {Listed<unknown>} page
 * @param {URLSearchParams} query
 * @param {string} [key] The name of its cursor, on a page with several lists.
 */
export function pager({ next_cursor }, query, key = "cursor") {
  const step = (/** @type {string} */ name, /** @type {string | null} */ cursor) =>
    h("a.button", { "data-key": name, href: here({ cursor: query.get("cursor"), [key]: cursor }) }, name);
  const steps = [query.has(key) && step("First page", null), next_cursor && step("Next page", next_cursor)];
  return steps.some(Boolean) && h("nav.pager", { "aria-label": "Pages" }, steps);
}

/**
 * Links that each set `key` in the query.
 * @param {string} key
 * @param {[value: string, label: Child][]} choices
 * @param {string | null} current
 * @param {import("../api.js").Query} [kept] More of the query to set.
 */
export function tabs(key, choices, current, kept = {}) {
  const tab = (/** @type {[string, Child]} */ [value, label]) =>
    h(
      "a",
      { "data-key": value, href: here({ ...kept, [key]: value }), "aria-current": value === (current ?? "") && "true" },
      label,
    );
  return h("nav.tabs", { "aria-label": `Choose the ${key}` }, choices.map(tab));
}
