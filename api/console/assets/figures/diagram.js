// Draws a graph: its nodes as elements, over a picture of its edges.

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { toneOf } from "../ui/status.js";
import { words } from "../ui/text.js";
import { arrange } from "./layers.js";

/** A node's size, which `diagram.css` also states. */
const [WIDTH, HEIGHT] = [184, 48];
const MARGIN = 24;

/**
 * @typedef {{key: string, name: string, detail: string, status?: string, href?: string}} Box
 * @typedef {{from: string, to: string, isTaken?: boolean, isCatch?: boolean}} Arrow Between two keys.
 */

/** @param {Box} box @param {object} [style] */
function node({ key, name, detail, status, href }, style) {
  const title = [name, detail, status && words(status)].filter(Boolean).join(" · ");
  return h(
    href ? "a.node" : "div.node",
    { href, title, style, "data-key": key, "data-tone": status && toneOf(status) },
    status && icon(toneOf(status)),
    h("span", {}, h("strong", {}, name), h("small", {}, detail)),
    status && h("span.unseen", {}, words(status)),
  );
}

/**
 * @param {Box[]} boxes
 * @param {Arrow[]} arrows Those with an end that is not among the boxes are left out.
 * @param {"right" | "down"} direction
 */
export function diagram(boxes, arrows, direction) {
  const known = new Set(boxes.map(({ key }) => key));
  const drawn = arrows.filter(({ from, to }) => known.has(from) && known.has(to));
  const ends = new Set(drawn.flatMap(({ from, to }) => [from, to]));
  // Nodes with no edge would make one long layer. They read better as tiles.
  const loose = boxes.filter(({ key }) => !ends.has(key));
  return h(
    "div.diagram",
    { tabindex: 0, role: "group", "aria-label": "Diagram" },
    drawn.length > 0 &&
      connected(
        boxes.filter(({ key }) => ends.has(key)),
        drawn,
        direction === "down",
      ),
    loose.length > 0 &&
      h(
        "div.tiles",
        {},
        loose.map((box) => node(box)),
      ),
  );
}

/** @param {Box[]} boxes @param {Arrow[]} arrows @param {boolean} isDown */
function connected(boxes, arrows, isDown) {
  const [length, breadth, between, gap] = isDown ? [HEIGHT, WIDTH, 36, 24] : [WIDTH, HEIGHT, 52, 14];
  const index = new Map(boxes.map(({ key }, place) => [key, place]));
  const edges = arrows.map(({ from, to }) => /** @type {[number, number]} */ ([index.get(from), index.get(to)]));
  const { spots, routes } = arrange(boxes.length, edges, breadth, gap);
  const point = (/** @type {number} */ along, /** @type {number} */ across) =>
    (isDown ? [across, along] : [along, across]).map((value) => Math.round(value + MARGIN));
  const start = (/** @type {{layer: number}} */ { layer }) => layer * (length + between);

  const line = (/** @type {import("./layers.js").Spot[]} */ route) => {
    if (route.length === 1) {
      const [along, side] = [start(route[0]) + length / 2, route[0].across + breadth / 2];
      return `M${point(along + 10, side)}C${point(along + 18, side + 26)} ${point(along - 18, side + 26)} ${point(along - 10, side)}`;
    }
    const isBack = route[0].layer > route[1].layer;
    // An edge that goes back is set aside, so that it does not lie on the one that goes forward.
    const across = (/** @type {typeof route[0]} */ spot) => spot.across + (isBack ? spot.size / 4 : 0);
    const hops = route.slice(1).map((next, hop) => {
      const last = route[hop];
      const [out, into] = isBack ? [start(last), start(next) + length] : [start(last) + length, start(next)];
      const [a, b, middle] = [across(last), across(next), (out + into) / 2];
      const lead = into + (isBack ? 7 : -7);
      return `${hop ? "L" : "M"}${point(out, a)}C${point(middle, a)} ${point(middle, b)} ${point(lead, b)}L${point(into, b)}`;
    });
    return hops.join("");
  };

  const all = routes.flat();
  const [width, height] = point(
    all.reduce((most, spot) => Math.max(most, start(spot)), 0) + length + MARGIN,
    all.reduce((most, spot) => Math.max(most, spot.across + spot.size / 2), 0) + MARGIN,
  );
  const head = (/** @type {string} */ id) =>
    h(
      "marker",
      { id, refX: 6, refY: 3.5, markerWidth: 7, markerHeight: 7, markerUnits: "userSpaceOnUse", orient: "auto" },
      h("path", { d: "M0 0L7 3.5L0 7z" }),
    );
  const paths = arrows.map(({ isTaken, isCatch }, edge) =>
    h("path.edge", {
      d: line(routes[edge]),
      "data-taken": isTaken,
      "data-catch": isCatch,
      "marker-end": `url(#${isTaken ? "head-taken" : "head"})`,
    }),
  );
  const nodes = boxes.map((box, place) => {
    const [left, top] = point(start(spots[place]), spots[place].across - breadth / 2);
    return node(box, { left: `${left}px`, top: `${top}px` });
  });
  return h(
    "div.canvas",
    { style: { width: `${width}px`, height: `${height}px` } },
    h("svg", { width, height, "aria-hidden": "true" }, h("defs", {}, head("head"), head("head-taken")), paths),
    nodes,
  );
}
