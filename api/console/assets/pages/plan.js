// One plan: its diff, and the way to apply it.

import { to } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { CHANGES_PER_PAGE, countsOf, diff, summaryOf } from "../figures/diff.js";
import { allowedActions } from "../ui/forms.js";
import { card, empty, heading, pager, tabs } from "../ui/layout.js";
import { blockers, failure, notice } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, counted, dim, link, number, words } from "../ui/text.js";
import { labelOf, planButton } from "./blueprints.js";

/** @typedef {Pick<Api<"Plan">, "summary" | "changes" | "output_changes">} Changes */

/** A page of a plan's changes, which can be narrowed to one action. @param {Changes} plan @param {URLSearchParams} query */
export function changesCard({ summary, changes, output_changes }, query) {
  if (!changes.length && !output_changes.length)
    return card("Changes", empty("Nothing to change", "The real resources match the definition."));
  const [only, from] = [query.get("action"), Number(query.get("from")) || 0];
  const chosen = changes.filter(({ action }) => !only || action === only);
  const end = from + CHANGES_PER_PAGE;
  const isLast = end >= chosen.length;
  const choices = countsOf(summary).map(
    ({ action, count }) => /** @type {[string, Child]} */ ([action, [words(action), " ", dim(number(count))]]),
  );
  return card(
    "Changes",
    [
      choices.length > 1 && h("div.toolbar", {}, tabs("action", [["", "All"], ...choices], only, { from: null })),
      diff(chosen.slice(from, end), isLast && !only ? output_changes : []),
      (from > 0 || !isLast) &&
        h(
          "p.aside",
          {},
          `${number(from + 1)} to ${number(Math.min(end, chosen.length))} of ${counted(chosen.length, "change")}.`,
        ),
      pager({ items: chosen, next_cursor: isLast ? null : String(end) }, query, "from"),
    ],
    summaryOf(summary),
  );
}

/** @type {Page} */
export async function plan({ id, query }) {
  /** @type {Api<"Plan">} */
  const own = await get(`/v1/plans/${id}`);
  /** @type {Api<"Blueprint">} */
  const blueprint = await get(`/v1/blueprints/${own.blueprint_id}`);
  const label = labelOf(blueprint);
  const lost = own.summary.delete + own.summary.replace;
  const apply = allowedActions(own, {
    apply: {
      label: "Apply",
      weight: lost ? "danger" : "primary",
      question: `Apply this plan to ${label}?`,
      explain: () => [
        summaryOf(own.summary),
        lost > 0 &&
          notice(
            "bad",
            `${counted(lost, "resource")} will be deleted or replaced`,
            h("p", {}, "Whatever is stored there goes too."),
          ),
      ],
      revision: own.revision,
      // The reply is the apply's operation, or the packet that holds it for review.
      follow: true,
    },
  });
  const isPlanning = own.status === "planning";
  const title = `${own.mode === "normal" ? "Plan" : `Plan to ${own.mode}`} for ${label}`;
  const content = [
    heading(title, {
      above: [h("a", { href: to("blueprints") }, "Blueprints"), link(blueprint.id, label)],
      beside: badge(own.status),
      below: ["Made ", ago(own.created_at), " · ", own.id],
      actions: [
        own.mode === "normal" &&
          own.next_allowed_actions.some(({ action }) => action === "plan") &&
          planButton(blueprint),
        apply,
      ],
    }),
    failure(own.error),
    blockers("warn", "It cannot be applied", own.blockers),
    own.apply_operation_id &&
      notice("note", "It has been applied", h("p", {}, link(own.apply_operation_id, "See how that went"))),
    isPlanning && notice("busy", "Reading the real resources", h("p", {}, link(own.planning_operation_id, "Watch it"))),
    !isPlanning && own.status !== "failed" && changesCard(own, query),
  ];
  return { title, content, again: isPlanning ? 1 : undefined };
}
