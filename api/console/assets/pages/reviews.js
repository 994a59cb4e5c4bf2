// The review inbox, and one packet with its decision form.

import { refresh, to } from "../address.js";
import { get, send } from "../api.js";
import { accounts } from "../caller.js";
import { h } from "../dom.js";
import { allowedActions, field, form, option, saying } from "../ui/forms.js";
import { card, empty, facts, heading, pager, stacked, table, tabs, withSide } from "../ui/layout.js";
import { blockers, notice, toast } from "../ui/notices.js";
import { badge, isMoving } from "../ui/status.js";
import { ago, capital, code, link, words } from "../ui/text.js";
import { changesCard } from "./plan.js";

/** @param {Api<"Packet">} packet */
const authors = ({ prepared_by }) => prepared_by.map(({ name }) => name).join(", ");

/** @param {Api<"Packet">} packet */
const accountOf = ({ account_id }) => accounts.find(({ id }) => id === account_id)?.name ?? account_id;

/** @type {Page} */
export async function reviews({ query }) {
  const status = query.get("status") ?? "pending_review";
  /** @type {Listed<Api<"Packet">>} */
  const page = await get("/v1/review-packets", { status: status !== "all" && status, cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Request: (row) => stacked(link(row.id, capital(row.summary)), words(row.type)),
      Status: (row) => badge(row.status),
      Account: accountOf,
      "Prepared by": authors,
      Asked: (row) => ago(row.created_at),
    },
    empty(
      status === "all" ? "No packets yet" : "Nothing is waiting",
      "Work that needs a second person comes here before it reaches the outside world.",
    ),
  );
  const choices = tabs(
    "status",
    [
      ["", "To decide"],
      ["approved_local_only", "To execute"],
      ["all", "All"],
    ],
    query.get("status"),
  );
  const content = [
    heading("Reviews", { below: "Packets from all of your accounts.", actions: choices }),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "Reviews", content, again: 5 };
}

/** Everything that the fingerprint covers. @param {Api<"Packet">} packet @param {unknown} details @param {URLSearchParams} query */
function underReview({ type }, details, query) {
  if (details === null)
    return card("Under review", empty("It is gone", "What this packet was about has been removed."));
  const fields = Object.entries(/** @type {object} */ (details));
  const isPlan = type === "blueprint_apply";
  const rest = fields.filter(([key]) => !isPlan || !["summary", "changes", "output_changes"].includes(key));
  const shown = (/** @type {unknown} */ value) =>
    typeof value === "string"
      ? link(value, h("span.verbatim", {}, value))
      : value && typeof value === "object"
        ? code(value)
        : JSON.stringify(value);
  return [
    isPlan && changesCard(/** @type {import("./plan.js").Changes} */ (details), query),
    card("Under review", facts(rest.map(([key, value]) => [words(key).replace(/ id$/, " ID"), shown(value)]))),
  ];
}

/** @param {Api<"Packet">} packet @param {Api<"Requirements">} needs */
function decision(packet, needs) {
  const { decision_templates: templates, decision_blocked_reason: reason } = needs;
  const barred = reason && notice("warn", "You cannot approve this", h("p", {}, capital(reason)));
  if (!templates.approve_local_only && !templates.reject) return barred;
  const content = [
    barred,
    h(
      "fieldset",
      {},
      h(
        "legend",
        {},
        "Deciding changes nothing outside Keelson. Acknowledge what stays blocked until an approved packet is executed:",
      ),
      needs.blocked_external_actions.map((action) =>
        option({ type: "checkbox", name: "acknowledged", value: action, required: true }, words(action)),
      ),
    ),
    field(
      "Notes (optional)",
      h("textarea", { name: "notes", rows: 3 }),
      "They are kept with the decision and in the audit log.",
    ),
  ];
  const buttons = [
    templates.reject && h("button", { value: "reject", "data-weight": "danger" }, "Reject"),
    templates.approve_local_only && h("button", { value: "approve", "data-weight": "primary" }, "Approve"),
  ];
  const asking = form(content, buttons, async (fields, key, button) => {
    const approves = button?.getAttribute("value") === "approve";
    const body = {
      ...(approves ? templates.approve_local_only : templates.reject),
      blocked_external_actions_acknowledged: fields.getAll("acknowledged"),
      operator_notes: fields.get("notes") || undefined,
    };
    await send({ href: `${packet.import_path}/decision` }, { key, body });
    toast(approves ? "Approved." : "Rejected.");
    refresh();
  });
  // Ticks given to one content must not carry over to another.
  asking.dataset.key = needs.decision_requirements_fingerprint;
  // Enter on a checkbox would press the first button, and so decide.
  asking.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault(),
  );
  return asking;
}

/** @param {Api<"Packet">} packet */
const outcome = ({
  operator_evidence: evidence,
  execution_operation_id: operation,
  execution_status: status,
  blocked_external_actions,
}) =>
  facts([
    [
      "Decided by",
      evidence && [evidence.reviewer.name, evidence.reviewer_user_id && ` for ${evidence.reviewer_user_id}`],
    ],
    ["Notes", evidence?.operator_notes && h("span.verbatim", {}, evidence.operator_notes)],
    ["Covers", blocked_external_actions.map(words).join(", ")],
    ["Execution", operation && h("span.inline", {}, status && badge(status), link(operation, "Open"))],
  ]);

/** @type {Page} */
export async function review({ id, query }) {
  /** @type {Api<"Packet">} */
  const own = await get(`/v1/review-packets/${id}`);
  /** @type {Api<"Requirements"> | null} */
  const needs = own.status === "pending_review" ? await get(`${own.import_path}/decision-requirements`) : null;
  const actions = allowedActions(own, {
    execute: {
      label: "Execute",
      weight: "primary",
      question: "Execute this packet?",
      explain: saying(
        `This reaches the outside world: ${own.blocked_external_actions.map(words).join(", ").toLowerCase()}.`,
      ),
      done: "On its way.",
    },
    retry: {
      label: "Retry",
      question: "Retry the execution?",
      explain: saying("What failed runs again, with no new review."),
      done: "Reopened.",
    },
  });
  const title = capital(own.summary);
  const content = [
    heading(title, {
      above: [h("a", { href: to("reviews") }, "Reviews")],
      beside: badge(own.status),
      below: [`${words(own.type)} in ${accountOf(own)} · prepared by ${authors(own)} `, ago(own.created_at)],
      actions,
    }),
    blockers("warn", "It is not ready", needs?.readiness.blockers ?? []),
    !needs && blockers("note", "What it waits for", own.blockers),
    withSide(
      underReview(own, needs ? needs.details : own.details, query),
      card("Decision", needs ? decision(own, needs) : outcome(own)),
    ),
  ];
  // An open packet is not read again, so that a decision is about what its reader has seen.
  return { title, content, again: own.execution_status && isMoving(own.execution_status) ? 1 : undefined };
}
