// Statuses, as a colour, a picture and a word.

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { number, words } from "./text.js";

/** @typedef {"good" | "bad" | "warn" | "busy" | "idle" | "off" | "note"} Tone */

/** @type {[Tone, string[]][]} */
const TONES = [
  ["good", ["succeeded", "applied", "active", "executed", "allowed", "up", "started", "completed"]],
  ["bad", ["failed", "rejected", "denied", "refused", "down"]],
  [
    "warn",
    ["needs_attention", "blocked", "pending_review", "held", "missed", "drifted", "retrying", "caught", "draining"],
  ],
  ["busy", ["running", "planning", "applying", "executing", "creating", "updating", "deleting"]],
  ["idle", ["waiting", "queued"]],
  ["note", ["ready", "approved_local_only", "submitted", "reopened", "requeued", "ready_for_review"]],
];

/** An operation's statuses, in the order that a bar of progress has them. */
export const STATUSES = /** @type {const} */ ([
  "succeeded",
  "failed",
  "needs_attention",
  "running",
  "queued",
  "waiting",
  "cancelled",
  "skipped",
]);

/** @param {string} status @returns {Tone} */
export const toneOf = (status) => TONES.find(([, statuses]) => statuses.includes(status))?.[0] ?? "off";

/** Whether it will change with nobody's help. @param {string} status */
export const isMoving = (status) => ["busy", "idle"].includes(toneOf(status));

/** Seconds until a page about something with this status is read again. @param {string} status */
export const pace = (status) => (isMoving(status) ? 1 : 10);

/** @param {string} status @param {Tone} [tone] */
export function badge(status, tone = toneOf(status)) {
  const label = status === "approved_local_only" ? "Approved" : words(status);
  return h("span.badge", { "data-tone": tone }, icon(tone), label);
}

/** A parent's children, by status. @param {Api<"Progress">} progress */
export function progressBar(progress) {
  const present = STATUSES.filter((status) => progress[status] > 0);
  const label = present.map((status) => `${number(progress[status])} ${words(status).toLowerCase()}`).join(", ");
  const part = (/** @type {Api<"Status">} */ status) =>
    h("span", { "data-key": status, "data-tone": toneOf(status), style: { "flex-grow": progress[status] } });
  return h("span.progress", { role: "img", "aria-label": label, title: label }, present.map(part));
}
