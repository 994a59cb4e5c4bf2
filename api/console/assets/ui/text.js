// Words, numbers, times and IDs, as people read them.

import { pageOf } from "../address.js";
import { h } from "../dom.js";

/** Past this many characters a payload is cut short, since a browser lays out megabytes slowly. */
const LONGEST_CODE = 100_000;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `needs_attention` as "Needs attention". @param {string} word */
export const words = (word) => capital(word.replaceAll("_", " "));

/** @param {number} value */
export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 1 });

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${Math.round(Math.max(seconds, 0) * 1000)} ms`;
  if (seconds < 10) return `${number(seconds)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${number(seconds / 3600)} h` : `${Math.round(seconds / 86400)} days`;
}

/** A setting such as an interval, which must not be rounded. @param {number} seconds */
export function exactly(seconds) {
  if (seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** The seconds from one time to another, or to now. @param {string} from @param {string | null} [until] */
export const between = (from, until) => ((until ? Date.parse(until) : Date.now()) - Date.parse(from)) / 1000;

/** How long something took, or has taken so far. @param {string | null | undefined} from @param {string | null} [until] */
export const took = (from, until) => (from ? duration(between(from, until)) : "–");

/** A time as its distance from now. @param {string | null | undefined} at */
export function ago(at) {
  if (!at) return "–";
  const seconds = Math.round(between(at));
  const text =
    Math.abs(seconds) < 2 ? "just now" : seconds > 0 ? `${duration(seconds)} ago` : `in ${duration(-seconds)}`;
  return h("time", { datetime: at, title: new Date(at).toString() }, text);
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** A time on the reader's clock. @param {string} at */
export const moment = (at) => h("time", { datetime: at, title: at }, MOMENT.format(new Date(at)));

/** An ID, as a link if it has a page. @param {string} id @param {Child} [label] */
export function link(id, label = h("code", {}, id)) {
  const href = pageOf(id);
  return href ? h("a", { href }, label) : label;
}

/**
 * A message, with what it has in backticks set as code.
 * @param {string} text
 * @param {(part: string) => Child} [shown] makes something of each part.
 * @returns {Child}
 */
export const prose = (text, shown = (part) => part) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, shown(part)) : shown(part)));

/** @param {Child} content */
export const dim = (content) => h("span.dim", {}, content);

/** Text as it is, or any other value as JSON. @param {unknown} value */
export function code(value) {
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  const rest = text.length - LONGEST_CODE;
  const cut = rest > 0 && dim(`\n… and ${counted(rest, "more character")}, which the API gives in full`);
  return h("pre.code", { tabindex: 0 }, text.slice(0, LONGEST_CODE), cut);
}
