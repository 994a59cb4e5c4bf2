// The console's own URLs. All that a page shows follows from its address, so any view can be shared.

import { withQuery } from "./api.js";

export const ROOT = "/console/";

/** The section that shows each prefix of ID. @type {Map<string, string>} */
const SECTIONS = new Map([
  ["op", "operations"],
  ["bp", "blueprints"],
  ["bkt", "buckets"],
  ["plan", "plans"],
  ["wf", "workflows"],
  ["run", "runs"],
  ["sch", "schedules"],
  ["qrw", "qr"],
  ["site", "sites"],
  ["dep", "deployments"],
  ["dom", "domains"],
  ["fn", "functions"],
  ["rpk", "reviews"],
]);

/** The page of an ID, if it has one. @param {string} id */
export function pageOf(id) {
  const section = SECTIONS.get(/^([a-z]+)_[0-9a-z]{26}$/.exec(id)?.[1] ?? "");
  return section && `${ROOT}${section}/${id}`;
}

/** @param {string} section @param {import("./api.js").Query} [query] */
export const to = (section, query = {}) => withQuery(ROOT + section, query);

/** This page, from its start, with some of its query changed. @param {import("./api.js").Query} changes */
export const here = (changes) =>
  withQuery(location.pathname, {
    ...Object.fromEntries(new URLSearchParams(location.search)),
    cursor: null,
    ...changes,
  });

/** Has the page read again. */
export const refresh = () => dispatchEvent(new Event("refresh"));

/** @param {string} [address] */
export function go(address = location.href) {
  if (new URL(address, location.href).href !== location.href) history.pushState(null, "", address);
  refresh();
}
