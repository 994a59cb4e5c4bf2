// One QR code: its picture, its changes and its scans.

import { to } from "../address.js";
import { file, get } from "../api.js";
import { h } from "../dom.js";
import { allowedActions, field, saying } from "../ui/forms.js";
import { card, empty, facts, heading, stacked, table, withSide } from "../ui/layout.js";
import { blockers, toast } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, dim, link, moment, number } from "../ui/text.js";

/** @param {Api<"QrMutation">[]} all */
export const mutationRows = (all) =>
  table(
    all,
    {
      Request: (row) => stacked(link(row.review_packet_id, row.slug), row.reason),
      Status: (row) => badge(row.status),
      Destination: (row) => h("span.verbatim", {}, stacked(row.destination, `From ${row.previous_destination}`)),
      Prepared: (row) => ago(row.created_at),
    },
    empty("No mutation requests", "Once a code is published, this is how its destination changes."),
  );

/** @param {Api<"QrScan">[]} all */
export const scanRows = (all) =>
  table(
    all,
    {
      When: (row) => stacked(moment(row.created_at), row.fixture && "A fixture, not billed"),
      Slug: (row) => row.slug,
      Visitor: (row) => stacked(row.user_agent ?? dim("Unknown"), row.referrer),
    },
    empty("No scans yet", "Each redirect that is served appears here."),
  );

/** An `img` cannot send the session's proof, so the picture is fetched and painted. @param {Api<"QrCode">} code */
async function picture(code) {
  const bitmap = await createImageBitmap(await file(`${code.import_path}/image.png`));
  const attributes = { width: bitmap.width, height: bitmap.height, role: "img", "aria-label": code.short_url };
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", { ...attributes, "data-key": code.revision }));
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas;
}

/** @param {Api<"QrCode">} code @param {string} format */
function saveButton(code, format) {
  const save = (/** @type {Blob} */ image) => {
    const href = URL.createObjectURL(image);
    h("a", { href, download: `${code.slug}.${format}` }).click();
    URL.revokeObjectURL(href);
  };
  const onclick = () =>
    file(`${code.import_path}/image.${format}?scale=32`).then(save, (error) => toast(`Not saved: ${error.message}`));
  return h("button", { onclick }, `Save ${format.toUpperCase()}`);
}

/** @param {Api<"QrCode">} code */
const actions = (code) =>
  allowedActions(code, {
    pause: {
      label: "Pause",
      weight: "danger",
      question: `Pause ${code.slug}?`,
      explain: saying("Its links stop redirecting at once, wherever they are printed."),
      done: "Paused.",
    },
    resume: {
      label: "Resume",
      question: `Resume ${code.slug}?`,
      explain: saying(`Its links lead to ${code.destination} again.`),
      done: "Resumed.",
    },
    request_mutation: {
      label: "Request a change",
      question: `Where should ${code.slug} lead?`,
      explain: () => [
        h("p", {}, "Nothing changes until somebody else has reviewed it."),
        field("Destination", h("input", { name: "destination", type: "url", required: true, value: code.destination })),
        field("Reason", h("input", { name: "reason" })),
      ],
      body: (fields) => ({ ...Object.fromEntries(fields), code_id: code.id }),
      done: "Prepared, and held for review.",
    },
  });

/** @param {Api<"QrWorkspace">} workspace @param {string} id @returns {Promise<View>} */
export async function qrCode(workspace, id) {
  const path = workspace.import_path;
  /** @type {Api<"QrCode">} */
  const code = await get(`${path}/codes/${encodeURIComponent(id)}`);
  const latest = { code_id: code.id, limit: 10 };
  const [mutations, scans, canvas] = await Promise.all([
    get(`${path}/mutation-requests`, latest),
    get(`${path}/scan-events`, latest),
    picture(code),
  ]);
  const about = facts([
    ["Link", h("code", {}, code.short_url)],
    ["Destination", h("span.verbatim", {}, code.destination)],
    ["Aliases", code.aliases.join(", ")],
    ["Scans", number(code.scans)],
    ["Published", code.published_at && moment(code.published_at)],
    ["Review", link(code.review_packet_id)],
  ]);
  const saving = h("div.actions", {}, saveButton(code, "svg"), saveButton(code, "png"));
  const content = [
    heading(code.slug, {
      above: [h("a", { href: to("qr") }, "QR codes"), link(workspace.id, workspace.name)],
      beside: badge(code.status),
      below: code.label,
      actions: actions(code),
    }),
    blockers("warn", "What stands in its way", [...workspace.blockers, ...code.blockers]),
    withSide(
      [
        card("About", about),
        card("Latest mutation requests", mutationRows(mutations.items)),
        card("Latest scans", scanRows(scans.items)),
      ],
      card("Code", h("div.symbol", {}, canvas, saving)),
    ),
  ];
  return { title: code.slug, content, again: 5 };
}
