// Tells the reader what went wrong, what stands in the way, and what was done.

import { Refusal } from "../api.js";
import { byId, h } from "../dom.js";
import { icon } from "./icons.js";
import { capital, link, prose } from "./text.js";

const TOAST_SECONDS = 5;
let toastTimer = 0;

/** @param {import("./status.js").Tone} tone @param {string} title @param {...Child} content */
export const notice = (tone, title, ...content) =>
  h(
    "div.notice",
    { "data-tone": tone, "data-key": "notice" },
    icon(tone),
    h("div", {}, h("strong", {}, title), content),
  );

/** A failed request, with its cause and its remedy. @param {unknown} error */
export function problem(error) {
  if (!(error instanceof Refusal)) {
    console.error(error);
    return notice("bad", "The console has failed", h("p", {}, String(error)), h("p", {}, "Reload the page."));
  }
  const { title, message, remediation, errors = [], request_id } = error.problem;
  const faults = errors.map((fault) => h("li", {}, h("code", {}, fault.pointer), " ", prose(fault.message)));
  const shown = notice(
    "bad",
    title,
    faults.length ? h("ul", {}, faults) : [h("p", {}, prose(capital(message))), h("p", {}, prose(remediation))],
    request_id && h("small", {}, request_id),
  );
  shown.setAttribute("role", "alert");
  return shown;
}

/** The error that something ended with. @param {{code?: string | null, message?: string | null} | null} [error] */
export const failure = (error) => error && notice("bad", error.code ?? "Failed", h("p.verbatim", {}, error.message));

/** A message, with each ID in it as a link. @param {string} message */
const linked = (message) =>
  prose(message, (words) => words.split(/\b([a-z]+_[0-9a-z]{26})\b/).map((part, at) => (at % 2 ? link(part) : part)));

/** @param {import("./status.js").Tone} tone @param {string} title @param {Api<"Blocker">[]} all */
export function blockers(tone, title, all) {
  const line = (/** @type {Api<"Blocker">} */ { message, logical_name, operation_id }) =>
    h(
      "li",
      {},
      logical_name && `${logical_name}: `,
      linked(message),
      operation_id && !message.includes(operation_id) && [" ", link(operation_id, "Open")],
    );
  return all.length > 0 && notice(tone, title, h("ul", {}, all.map(line)));
}

/** Says briefly what has just happened. @param {string} message */
export function toast(message) {
  clearTimeout(toastTimer);
  byId("toast").replaceChildren(h("div", {}, message));
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_SECONDS * 1000);
}
