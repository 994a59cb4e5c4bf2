// The live blueprints, and how each of their lanes is doing.

import { account, list } from "../caller.js";
import { h } from "../dom.js";
import { actionButton, saying } from "../ui/forms.js";
import { card, empty, heading, pager, stacked, table } from "../ui/layout.js";
import { blockers, notice } from "../ui/notices.js";
import { badge } from "../ui/status.js";
import { ago, counted, dim, exactly, link, prose } from "../ui/text.js";

const MOST_LANES = 50;

/** @param {Lane} lane */
const health = ({ up, drifted }) => (drifted ? "drifted" : up === false ? "down" : up ? "up" : "unknown");

/** @param {LiveBlueprint} live */
function switches({ namespace, name, enabled, blueprint_id }) {
  const label = `${namespace}/${name}`;
  const at = (/** @type {string} */ rest) =>
    `/v1/live-blueprints/${encodeURIComponent(namespace)}/${encodeURIComponent(name)}${rest}?account_id=${account}`;
  const toggle = enabled
    ? {
        label: "Disable",
        explain: saying("Its lanes pause. It keeps its claims and its state."),
        request: { href: at("/disable") },
      }
    : { label: "Enable", explain: saying("Its lanes tick again."), request: { href: at("/enable") } };
  return [
    blueprint_id && actionButton({ ...toggle, question: `${toggle.label} ${label}?` }),
    actionButton({
      label: "Remove",
      weight: "danger",
      question: `Remove ${label}?`,
      explain: saying(
        "Its lanes and their counters end. Outside resources are left as they are, and no longer managed.",
      ),
      request: { method: "DELETE", href: at("") },
      done: `Removed ${label}.`,
    }),
  ];
}

/** @param {LiveBlueprint} live */
function liveCard(live) {
  const label = `${live.namespace}/${live.name}`;
  const isUnwell = (/** @type {Lane} */ lane) => Number(lane.up === false || lane.drifted);
  const lanes = table(live.lanes.toSorted((a, b) => isUnwell(b) - isUnwell(a)).slice(0, MOST_LANES), {
    Lane: (row) =>
      stacked(
        h("strong", {}, row.logical_name),
        `${row.kind} · ${row.class}${row.scope === "substrate" ? " · substrate" : ""}`,
      ),
    Health: (row) => badge(health(row)),
    Detail: (row) => row.detail && dim(prose(row.detail)),
    Every: (row) => (row.every_seconds ? exactly(row.every_seconds) : "tick"),
    "Last tick": (row) => ago(row.last_tick_at),
  });
  const notes = [
    `from ${live.source}`,
    live.owner && `looked after by ${live.owner}`,
    live.repair_drift && "repairs drift",
  ];
  const top = h(
    "header",
    {},
    h(
      "div.inline",
      {},
      h("h2", {}, live.blueprint_id ? link(live.blueprint_id, label) : label),
      badge(live.status, live.status === "running" ? "good" : undefined),
      dim([notes.filter(Boolean).join(" · "), live.operation_id && [" · ", link(live.operation_id, "its apply")]]),
    ),
    h("div.actions", {}, switches(live)),
  );
  const more = live.lanes.length - MOST_LANES;
  return h(
    "section.card.even",
    { "data-key": `${label} ${live.source}`, "aria-label": label },
    top,
    blockers("warn", "What stands in its way", live.blockers),
    lanes,
    more > 0 && h("p.aside", {}, `And ${counted(more, "more lane")}. Those in trouble come first.`),
  );
}

/** @type {Page} */
export async function inventory({ query }) {
  /** @type {Api<"Inventory">} */
  const page = await list("/v1/inventory", { cursor: query.get("cursor"), limit: 25 });
  const none = empty(
    "Nothing is live",
    "A live blueprint keeps running: it checks its resources, probes URLs and emits series.",
    "keelson live apply examples/live/edge.yaml",
  );
  const content = [
    heading("Inventory", { below: "Live blueprints, and the lanes that they keep running." }),
    page.pushes.map(
      ({ connection, error }) => error && notice("bad", `The series do not reach ${connection}`, h("p", {}, error)),
    ),
    page.items.length ? page.items.map(liveCard) : card("", none),
    pager(page, query),
  ];
  return { title: "Inventory", content, again: 5 };
}
