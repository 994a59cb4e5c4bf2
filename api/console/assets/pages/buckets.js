// The list of buckets, and one bucket with a form that signs URLs.

import { to } from "../address.js";
import { Refusal, get, newKey, send } from "../api.js";
import { account, list } from "../caller.js";
import { h } from "../dom.js";
import { actionButton, allowedActions, field, form, option, saying } from "../ui/forms.js";
import { card, empty, facts, heading, pager, stacked, table } from "../ui/layout.js";
import { blockers } from "../ui/notices.js";
import { badge, pace } from "../ui/status.js";
import { ago, code, link, moment, words } from "../ui/text.js";

const BUCKETS = "/v1/storage/buckets";

/** @param {Api<"Bucket">} bucket */
const versioning = (bucket) => (bucket.versioning ? "On" : "Off");

/** @type {Page} */
export async function buckets({ query }) {
  /** @type {Listed<Api<"Bucket">>} */
  const page = await list(BUCKETS, { cursor: query.get("cursor") });
  const rows = table(
    page.items,
    {
      Bucket: (row) => stacked(link(row.id, row.name), row.blockers[0] && words(row.blockers[0].code)),
      Status: (row) => badge(row.status),
      Versioning: versioning,
      Made: (row) => ago(row.created_at),
    },
    empty("No buckets yet", "With a subscription to the service storage, make one:", "keelson buckets create photos"),
  );
  const create = actionButton({
    label: "New bucket",
    weight: "primary",
    question: "Make a bucket?",
    explain: () => [
      field("Name", h("input", { name: "name", required: true, autocomplete: "off" }), "Of a-z, 0-9, - and _."),
      option({ type: "checkbox", name: "versioning" }, "Keep old versions of objects"),
    ],
    request: { href: BUCKETS },
    body: (fields) => ({
      account_id: account,
      name: String(fields.get("name")).trim(),
      versioning: fields.has("versioning"),
    }),
    follow: true,
  });
  const content = [
    heading("Buckets", { below: "Private storage, reached by presigned URLs.", actions: create }),
    card("", [rows, pager(page, query)]),
  ];
  return { title: "Buckets", content, again: 3 };
}

/** A URL is a secret, so it is shown in a dialog and kept nowhere. @param {string} href */
function signer(href) {
  const onclick = () => {
    const shown = h("div", { role: "status" });
    const choices = ["get", "put", "delete"].map((action) => h("option", { value: action }, words(action)));
    const content = [
      h("h2", {}, "Sign a URL"),
      field("Action", h("select", { name: "action" }, choices)),
      field("Key", h("input", { name: "key", required: true, autocomplete: "off" }), "Such as reports/may.pdf."),
      shown,
    ];
    const buttons = [
      h("button", { type: "button", onclick: () => dialog.close() }, "Close"),
      h("button", { "data-weight": "primary" }, "Sign"),
    ];
    const asking = form(content, buttons, async (fields) => {
      shown.replaceChildren();
      /** @type {Api<"PresignedUrl">} */
      const signed = await send({ href }, { key: newKey(), body: Object.fromEntries(fields) });
      const url = /** @type {HTMLInputElement} */ (h("input", { readonly: true, value: signed.url }));
      const headers = Object.entries(signed.headers).map((header) => ` It needs the header ${header.join(": ")}.`);
      const advice = [`Anybody may send a ${signed.method} to it until `, moment(signed.expires_at), ".", headers];
      shown.replaceChildren(field("URL", url, advice));
      url.select();
    });
    const dialog = /** @type {HTMLDialogElement} */ (
      h("dialog", { "aria-label": "Sign a URL", onclose: () => dialog.remove() }, asking)
    );
    document.body.append(dialog);
    dialog.showModal();
  };
  return h("button", { "data-key": "sign", "data-weight": "primary", onclick }, "Sign a URL");
}

/** @param {Api<"Bucket">} own */
function actions(own) {
  const { name, revision } = own;
  const turn = `Turn versioning ${own.versioning ? "off" : "on"}`;
  const presign = own.next_allowed_actions.find(({ action }) => action === "presign");
  const update = presign
    ? { label: turn, question: `${turn} in ${name}?`, body: () => ({ versioning: !own.versioning }) }
    : { label: "Ask again", question: `Ask again for ${name}?` };
  return [
    presign && signer(presign.href),
    allowedActions(own, {
      update: { ...update, revision, explain: saying("No object or old version is removed.") },
      delete: {
        label: "Delete",
        weight: "danger",
        revision,
        question: `Delete ${name}?`,
        explain: () => [
          h("p", {}, "It is kept if it holds any object or old version. To delete those too, run:"),
          code(`keelson buckets delete ${name} --force ${name}`),
        ],
      },
    }),
  ];
}

/** @type {Page} */
export async function bucket({ id }) {
  const above = [h("a", { href: to("buckets") }, "Buckets")];
  /** @type {Api<"Bucket"> | null} */
  const own = await get(`${BUCKETS}/${id}`).catch((error) => {
    if (error instanceof Refusal && error.problem.status === 404) return null;
    throw error;
  });
  if (!own) {
    const gone = empty("There is no such bucket", "It has been deleted, or is another account's.");
    return { title: "No such bucket", content: [heading("No such bucket", { above }), card("", gone)] };
  }
  const details = facts([
    ["Versioning", versioning(own)],
    ["Store name", h("code", {}, own.store_name)],
    ["Pending change", own.pending_change && words(own.pending_change)],
    ["Review", own.review_packet_id && link(own.review_packet_id)],
    ["Latest operation", own.operation_id && link(own.operation_id)],
    ["Made", moment(own.created_at)],
  ]);
  const content = [
    heading(own.name, { above, beside: badge(own.status), below: own.id, actions: actions(own) }),
    blockers("warn", "Its latest change has not been made", own.blockers),
    card("Details", details),
  ];
  return { title: own.name, content, again: pace(own.status) };
}
