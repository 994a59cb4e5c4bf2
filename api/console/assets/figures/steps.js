// An operation's children, as a graph and as a timeline.

import { pageOf } from "../address.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { toneOf } from "../ui/status.js";
import { between, counted, duration, took, words } from "../ui/text.js";
import { diagram } from "./diagram.js";

/** What to call an operation. @param {Operation} operation */
export const nameOf = ({ name, kind }) => name ?? kind;

/** What a step does. A step of an apply says so in its input. @param {Operation} step */
function deed({ kind, input, progress }) {
  if (progress.total) return counted(progress.total, "step");
  const change = /** @type {{action?: string, kind?: string} | null} */ (input);
  return kind.startsWith("blueprint.") && change?.action ? `${change.action} ${change.kind}` : kind;
}

/** The dependencies among `steps`, less those that follow from others. @param {Operation[]} steps */
function essential(steps) {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const needs = (/** @type {string} */ id) => byId.get(id)?.depends_on.filter((other) => byId.has(other)) ?? [];
  /** @type {Map<string, Set<string>>} */
  const known = new Map();
  /** What a step needs only by way of another. @type {(id: string) => Set<string>} */
  const indirect = (id) => {
    const found = known.get(id) ?? new Set(needs(id).flatMap((other) => [...needs(other), ...indirect(other)]));
    known.set(id, found);
    return found;
  };
  return steps.flatMap(({ id }) =>
    needs(id).flatMap((from) =>
      indirect(id).has(from) ? [] : { from, to: id, isTaken: byId.get(from)?.status === "succeeded" },
    ),
  );
}

/** @param {Operation[]} steps */
export function stepGraph(steps) {
  const box = (/** @type {Operation} */ step) => ({
    key: step.id,
    name: nameOf(step),
    detail: step.attempt > 1 ? `try ${step.attempt} · ${deed(step)}` : deed(step),
    status: step.status,
    href: pageOf(step.id),
  });
  return diagram(steps.map(box), essential(steps), "right");
}

/** @param {Operation} parent @param {Operation[]} steps */
export function timeline(parent, steps) {
  const whole = Math.max(between(parent.created_at, parent.finished_at), 0.001);
  const share = (/** @type {number} */ seconds) => `${Math.min(Math.max(seconds / whole, 0), 1) * 100}%`;
  const span = (/** @type {string} */ from, /** @type {string | null | undefined} */ until) => ({
    left: share(between(parent.created_at, from)),
    width: share(between(from, until)),
  });
  const row = (/** @type {Operation} */ step) =>
    h(
      "a",
      { href: pageOf(step.id), "data-key": step.id, "data-tone": toneOf(step.status), title: words(step.status) },
      h("span.name", {}, icon(toneOf(step.status)), h("span", {}, nameOf(step))),
      h(
        "span.track",
        {},
        h("span.wait", { style: span(step.created_at, step.started_at ?? step.finished_at) }),
        step.started_at && h("span.work", { style: span(step.started_at, step.finished_at) }),
      ),
      h("span.took", {}, took(step.started_at, step.finished_at)),
    );
  const marks = [0, 0.25, 0.5, 0.75, 1].map((part) => h("span", {}, part ? duration(whole * part) : "0"));
  return h("div.timeline", {}, h("div", {}, h("span"), h("span.scale", {}, marks)), steps.map(row));
}
