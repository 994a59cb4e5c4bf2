// The list of QR workspaces, and one workspace with what it holds.

import { here, to } from "../address.js";
import { get } from "../api.js";
import { account, list } from "../caller.js";
import { h } from "../dom.js";
import { actionButton, field } from "../ui/forms.js";
import { card, empty, heading, pager, stacked, table, tabs } from "../ui/layout.js";
import { blockers } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, link, number, words } from "../ui/text.js";
import { mutationRows, qrCode, scanRows } from "./qr-code.js";

const WORKSPACES = "/v1/qr/workspaces";

/** @type {Page} */
export async function qrWorkspaces({ query }) {
  /** @type {Listed<Api<"QrWorkspace">>} */
  const page = await list(WORKSPACES, { cursor: query.get("cursor") });
  const rows = table(
    page.items,
    { Workspace: (row) => stacked(link(row.id, row.name), row.description), Created: (row) => ago(row.created_at) },
    empty(
      "No workspaces yet",
      "A workspace holds QR codes. The account needs the service:",
      "keelson services request qr",
    ),
  );
  const create = actionButton({
    label: "New workspace",
    question: "Create a workspace",
    explain: () => field("Name", h("input", { name: "name", required: true }), "Lower-case letters, digits, - and _."),
    request: { href: WORKSPACES },
    body: (fields) => ({ account_id: account, name: fields.get("name") }),
    follow: true,
  });
  const content = [
    heading("QR codes", { below: "Short links whose destinations change only by review.", actions: create }),
    blockers("warn", "What stands in their way", page.items[0]?.blockers ?? []),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "QR codes", content, again: 10 };
}

/** @param {{workspace_id: string}} within @param {string} code @param {string} slug */
const codeLink = ({ workspace_id }, code, slug) => h("a", { href: to(`qr/${workspace_id}`, { code }) }, slug);

/** @param {Api<"QrCode">[]} all */
const codeRows = (all) =>
  table(
    all,
    {
      Code: (row) => stacked(codeLink(row, row.id, row.slug), row.label),
      Status: (row) => badge(row.status),
      Destination: (row) => h("span.verbatim", {}, row.destination),
      Scans: (row) => number(row.scans),
      "Last scan": (row) => ago(row.last_scanned_at),
    },
    empty("No codes yet", "Prepare one here, or bring many from a file:", "keelson qr import WORKSPACE links.csv"),
  );

/** @param {Api<"QrCampaign">[]} all */
const campaignRows = (all) =>
  table(
    all,
    {
      Campaign: (row) => stacked(h("a", { href: here({ view: null, campaign: row.id }) }, row.name), row.description),
      Codes: (row) => number(row.codes),
      Scans: (row) => number(row.scans),
    },
    empty("No campaigns yet", "A campaign groups codes:", "keelson qr campaigns create WORKSPACE spring"),
  );

/** @param {Api<"QrImport">[]} all */
const importRows = (all) =>
  table(
    all,
    {
      Import: (row) => stacked(link(row.review_packet_id, row.source === "csv" ? "CSV" : "links.json"), row.id),
      Status: (row) => badge(row.status),
      Planned: (row) => number(row.records_planned),
      Unchanged: (row) => number(row.records_unchanged),
      Rejected: (row) => number(row.records_rejected),
      Prepared: (row) => ago(row.created_at),
    },
    empty("No imports yet", "Bring links from a links.json or a CSV file:", "keelson qr import WORKSPACE links.csv"),
  );

/** Each tab's collection, and its table. @type {Map<string, [string, (all: any[]) => Child]>} */
const VIEWS = new Map([
  ["campaigns", ["campaigns", campaignRows]],
  ["mutations", ["mutation-requests", mutationRows]],
  ["imports", ["import-jobs", importRows]],
  ["scans", ["scan-events", scanRows]],
]);

/** @param {Api<"QrWorkspace">} own */
const newCode = (own) =>
  actionButton({
    label: "New code",
    weight: "primary",
    question: "Prepare a code",
    explain: () => [
      h("p", {}, "Its link redirects once somebody else has reviewed it."),
      field("Destination", h("input", { name: "destination", type: "url", required: true })),
      field("Slug", h("input", { name: "slug" }), "The last part of its link. Leave it empty for a random one."),
      field("Label", h("input", { name: "label" })),
    ],
    request: { href: `${own.import_path}/codes` },
    body: (fields) => ({ ...Object.fromEntries(fields), slug: fields.get("slug") || undefined }),
    done: "Prepared, and held for review.",
  });

/** @type {Page} */
export async function qrWorkspace({ id, query }) {
  /** @type {Api<"QrWorkspace">} */
  const own = await get(`${WORKSPACES}/${id}`);
  const code = query.get("code");
  if (code) return qrCode(own, code);

  const [collection, rows] = VIEWS.get(query.get("view") ?? "") ?? ["codes", codeRows];
  const campaign_id = collection === "codes" && query.get("campaign");
  const page = await get(`${own.import_path}/${collection}`, { cursor: query.get("cursor"), campaign_id });
  /** @type {[string, string][]} */
  const choices = [["", campaign_id ? "Codes of one campaign" : "Codes"]];
  VIEWS.forEach((_, name) => choices.push([name, words(name)]));
  const content = [
    heading(own.name, {
      above: [h("a", { href: to("qr") }, "QR codes")],
      below: own.description,
      actions: newCode(own),
    }),
    blockers("warn", "What stands in its way", own.blockers),
    card("", [
      h("div.toolbar", {}, tabs("view", choices, query.get("view"), { campaign: null })),
      rows(page.items),
      pager(page, query),
    ]),
  ];
  return { title: own.name, content, again: 5 };
}
