// The list of domains, and one domain with the record that verifies it.

import { to } from "../address.js";
import { get } from "../api.js";
import { list } from "../caller.js";
import { h } from "../dom.js";
import { allowedActions, saying } from "../ui/forms.js";
import { card, columns, empty, facts, heading, pager, table } from "../ui/layout.js";
import { blockers } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, link } from "../ui/text.js";
import { visit } from "./sites.js";

/** @param {Api<"Domain">} domain */
const standing = ({ status }) =>
  badge(status, /** @type {const} */ ({ unverified: "warn", verified: "note", active: "good" })[status]);

/** @param {Api<"DomainTarget">} target */
function target({ site_id, deployment_id, qr_workspace_id }) {
  const id = site_id ?? deployment_id ?? qr_workspace_id;
  return id ? link(id) : "Nothing";
}

/** @type {Page} */
export async function domains({ query }) {
  /** @type {Listed<Api<"Domain">>} */
  const page = await list("/v1/domains", { cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Domain: (row) => link(row.id, row.name),
      Status: standing,
      "Routed to": (row) => target(row.routed_to),
      Verified: (row) => ago(row.verified_at),
    },
    empty(
      "No domains yet",
      "A domain serves a site or QR links under a name of your own:",
      "keelson domains add www.example.com --site docs",
    ),
  );
  const content = [heading("Domains", { below: "Your own host names." }), card("", [rows, pager(page, query)])];
  return { title: "Domains", content, again: 5 };
}

/** @type {Page} */
export async function domain({ id }) {
  /** @type {Api<"Domain">} */
  const own = await get(`/v1/domains/${id}`);
  const actions = allowedActions(own, {
    verify: {
      label: "Verify",
      weight: "primary",
      question: `Verify ${own.name}?`,
      explain: saying(`Keelson looks for the TXT record of ${own.txt_name}.`),
      done: "Looking for the record.",
    },
  });
  const record = facts([
    ["Type", "TXT"],
    ["Name", h("code", {}, own.txt_name)],
    ["Value", h("code", {}, own.txt_value)],
    ["Seen", own.verified_at && ago(own.verified_at)],
  ]);
  const routing = facts([
    ["Routed to", target(own.routed_to)],
    ["Asked for", own.review_packet_id && target(own)],
    ["Address", own.status === "active" && visit(own.url)],
  ]);
  const content = [
    heading(own.name, { above: [h("a", { href: to("domains") }, "Domains")], beside: standing(own), actions }),
    blockers("note", "What it waits for", own.blockers),
    columns(card("DNS record", record), card("Routing", routing)),
  ];
  return { title: own.name, content, again: 2 };
}
