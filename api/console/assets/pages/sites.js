// The list of sites, one site with its deployments, and one deployment with its files.

import { to } from "../address.js";
import { get } from "../api.js";
import { list } from "../caller.js";
import { h } from "../dom.js";
import { allowedActions, saying } from "../ui/forms.js";
import { card, empty, facts, heading, pager, stacked, table } from "../ui/layout.js";
import { blockers } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, counted, link, number } from "../ui/text.js";

/** A tenant's page opens apart, and learns nothing of the console. @param {string | null} [url] @param {string} [label] */
export const visit = (url, label) =>
  url ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label ?? url) : "–";

/** @param {number} bytes */
function size(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${number(bytes / 1024)} KiB` : `${number(bytes / 1024 ** 2)} MiB`;
}

/** @param {Api<"Deployment">} deployment */
const standing = ({ status }) =>
  badge(status, /** @type {const} */ ({ production: "good", preview: "note", superseded: "off" })[status]);

/** @param {Api<"Deployment">} deployment */
function promotion({ review_packet_id: packet, promotion_status: status }) {
  if (!packet || !status) return null;
  const shown = status === "draft" ? "pending_review" : status === "ready_for_review" ? "approved_local_only" : status;
  return link(packet, badge(shown));
}

/** @type {Page} */
export async function sites({ query }) {
  /** @type {Listed<Api<"Site">>} */
  const page = await list("/v1/sites", { cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Site: (row) => stacked(link(row.id, row.name), row.description),
      Address: (row) => visit(row.url),
      Production: (row) => (row.production_deployment_id ? link(row.production_deployment_id) : "Nothing yet"),
      Changed: (row) => ago(row.updated_at),
    },
    empty("No sites yet", "A site serves a folder of files at an address of its own:", "keelson sites create docs"),
  );
  const content = [
    heading("Sites", { below: "Static sites, with a preview for each upload." }),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "Sites", content, again: 5 };
}

/** @type {Page} */
export async function site({ id, query }) {
  /** @type {Api<"Site">} */
  const own = await get(`/v1/sites/${id}`);
  /** @type {Listed<Api<"Deployment">>} */
  const page = await get("/v1/deployments", { account_id: own.account_id, site_id: id, cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Deployment: (row) =>
        stacked(link(row.id, row.name ?? undefined), `${counted(row.file_count, "file")}, ${size(row.bytes)}`),
      Status: standing,
      Promotion: (row) => promotion(row) ?? "–",
      Preview: (row) => visit(row.preview_url, "Open"),
      Uploaded: (row) => ago(row.created_at),
    },
    empty("Nothing has been uploaded", "Upload a folder or an archive:", `keelson sites deploy ${own.name} ./public`),
  );
  const actions = allowedActions(own, {
    rollback: {
      label: "Roll back",
      weight: "danger",
      question: `Roll ${own.name} back?`,
      explain: saying(`It serves ${own.previous_deployment_id} again: at once, unless this needs a review.`),
      body: () => ({ deployment_id: own.previous_deployment_id }),
      revision: own.revision,
      follow: true,
    },
  });
  const content = [
    heading(own.name, { above: [h("a", { href: to("sites") }, "Sites")], below: visit(own.url), actions }),
    blockers("note", "Why it serves nothing", own.blockers),
    card("Deployments", [rows, pager(page, query)]),
  ];
  return { title: own.name, content, again: 3 };
}

/** @type {Page} */
export async function deployment({ id, query }) {
  const path = `/v1/deployments/${id}`;
  /** @type {[Api<"Deployment">, Listed<Api<"DeploymentFile">>]} */
  const [own, files] = await Promise.all([get(path), get(`${path}/files`, { cursor: query.get("cursor") })]);
  /** @type {Api<"Site">} */
  const parent = await get(`/v1/sites/${own.site_id}`);
  const actions = allowedActions(own, {
    promote: {
      label: "Promote",
      weight: "primary",
      question: "Ask for its promotion?",
      explain: saying(`${parent.name} serves it once somebody else has approved and executed that.`),
      done: "It waits for review.",
    },
    rollback: {
      label: "Roll back to this",
      question: `Roll ${parent.name} back?`,
      explain: saying("It serves this deployment again: at once, unless this needs a review."),
      body: () => ({ deployment_id: id }),
      follow: true,
    },
  });
  const about = facts([
    ["Preview", visit(own.preview_url)],
    ["Promotion", promotion(own)],
    ["Size", `${counted(own.file_count, "file")}, ${size(own.bytes)}`],
    ["Left out", own.skipped.join(", ")],
    ["Uploaded", ago(own.created_at)],
  ]);
  const rows = table(files.items, {
    Path: (row) => h("code", {}, row.path),
    Type: (row) => row.content_type,
    Size: (row) => size(row.bytes),
  });
  const title = own.name ?? own.id;
  const above = [h("a", { href: to("sites") }, "Sites"), link(parent.id, parent.name)];
  const content = [
    heading(title, { above, beside: standing(own), actions }),
    blockers("note", "What its promotion waits for", own.blockers),
    card("Deployment", about),
    card("Files", [rows, pager(files, query)]),
  ];
  return { title, content, again: 5 };
}
