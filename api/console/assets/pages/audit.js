// The audit log, newest first.

import { here } from "../address.js";
import { caller, list } from "../caller.js";
import { h } from "../dom.js";
import { filters, menuFilter } from "../ui/forms.js";
import { card, empty, heading, pager, stacked, table } from "../ui/layout.js";
import { badge } from "../ui/status.js";
import { link, moment } from "../ui/text.js";

/** @type {Page} */
export async function audit({ query }) {
  const [action, target, installation, cursor] = ["action", "target", "installation", "cursor"].map((key) =>
    query.get(key),
  );
  /** @type {Listed<Api<"AuditEvent">>} */
  const page = await list("/v1/audit-events", { action, target, installation, cursor, reverse: true });
  const rows = table(
    page.items,
    {
      Action: (row) =>
        stacked(
          h("a", { href: here({ action: row.action }), title: "Show only this action" }, row.action),
          row.service,
        ),
      Target: (row) => stacked(link(row.target), row.detail),
      By: (row) => h("span", { title: row.actor_id }, row.actor),
      Outcome: (row) => badge(row.outcome),
      Time: (row) => moment(row.created_at),
    },
    empty("No event matches", "These filters take a whole action or ID."),
  );
  const content = [
    heading("Audit log", { below: "Every change, and every refusal for lack of permission, newest first." }),
    filters(
      query,
      { action: "Action, as blueprint.create", target: "Target ID" },
      caller.operator &&
        menuFilter(query, "installation", "Log", [
          ["", "This account"],
          ["true", "The installation"],
        ]),
    ),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "Audit log", content, again: cursor || action || target ? undefined : 5 };
}
