// Places the nodes of a directed graph in layers, so that its edges run one way and seldom cross.
//
// The steps are Sugiyama's: turn back the edges that close cycles, put each node after those that
// lead to it, give long edges a waypoint in each layer that they pass, then order and space the layers.

const SWEEPS = 8;
/** The room that a passing edge takes across a layer. */
const WAYPOINT = 4;

/**
 * @typedef {object} Spot A node or a waypoint.
 * @property {number} layer
 * @property {number} across Where its centre is within the layer.
 * @property {number} size The room that it takes there.
 * @property {Spot[]} before
 * @property {Spot[]} after
 */

/**
 * @param {number} count The nodes, which are numbered from 0.
 * @param {[number, number][]} edges
 * @param {number} size A node's extent across its layer.
 * @param {number} gap The least room between neighbours.
 * @returns {{spots: Spot[], routes: Spot[][]}} Each node's spot, and those that each edge goes through.
 */
export function arrange(count, edges, size, gap) {
  const order = topological(count, edges);
  const forward = edges.map(([from, to]) => (order[from] <= order[to] ? [from, to] : [to, from]));
  /** @type {Spot[]} */
  const spots = Array.from({ length: count }, () => ({ layer: 0, across: 0, size, before: [], after: [] }));
  const sorted = forward.filter(([from, to]) => from !== to).sort(([a], [b]) => order[a] - order[b]);
  for (const [from, to] of sorted) spots[to].layer = Math.max(spots[to].layer, spots[from].layer + 1);

  const all = [...spots];
  const routes = forward.map(([from, to], index) => {
    const route = [spots[from]];
    for (let layer = spots[from].layer + 1; layer <= spots[to].layer; layer++) {
      const isLast = layer === spots[to].layer;
      /** @type {Spot} */
      const next = isLast ? spots[to] : { layer, across: 0, size: WAYPOINT, before: [], after: [] };
      if (!isLast) all.push(next);
      next.before.push(route[route.length - 1]);
      route[route.length - 1].after.push(next);
      route.push(next);
    }
    return from === edges[index][0] ? route : route.reverse();
  });

  const layers = [...Map.groupBy(all, ({ layer }) => layer)].sort(([a], [b]) => a - b).map(([, layer]) => layer);
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    if (sweep % 2) layers.toReversed().forEach((layer) => settle(layer, "after", gap));
    else layers.forEach((layer) => settle(layer, "before", gap));
  }
  const least = all.reduce((edge, spot) => Math.min(edge, spot.across - spot.size / 2), Infinity);
  for (const spot of all) spot.across -= least;
  return { spots, routes };
}

/** Each node's place in an order that only the edges which close cycles go against. @param {number} count @param {[number, number][]} edges */
function topological(count, edges) {
  const leaving = Map.groupBy(edges, ([from]) => from);
  /** @type {number[]} */
  const order = [];
  let place = count;
  const visit = (/** @type {number} */ node) => {
    if (node in order) return;
    order[node] = -1;
    leaving.get(node)?.forEach(([, to]) => visit(to));
    order[node] = --place;
  };
  for (let node = 0; node < count; node++) visit(node);
  return order;
}

/**
 * Moves a layer's spots as near to their neighbours on one side as they can be without overlapping.
 * Spots that would collide are pooled, and the pool is centred on what its members want.
 * @param {Spot[]} layer
 * @param {"before" | "after"} side
 * @param {number} gap
 */
function settle(layer, side, gap) {
  const wish = (/** @type {Spot} */ spot) =>
    spot[side].length ? spot[side].reduce((sum, { across }) => sum + across, 0) / spot[side].length : spot.across;
  for (const spot of layer) spot.across = wish(spot);
  layer.sort((a, b) => a.across - b.across);

  /** @type {{members: [Spot, number][], shift: number}[]} */
  const pools = [];
  let packed = 0;
  for (const spot of layer) {
    const offset = packed + spot.size / 2;
    packed += spot.size + gap;
    /** @type {typeof pools[number]} */
    let pool = { members: [[spot, offset]], shift: spot.across - offset };
    for (let last = pools.at(-1); last && last.shift > pool.shift; last = pools.at(-1)) {
      const members = [...last.members, ...pool.members];
      pool = { members, shift: (last.shift * last.members.length + pool.shift * pool.members.length) / members.length };
      pools.pop();
    }
    pools.push(pool);
  }
  for (const { members, shift } of pools) for (const [spot, offset] of members) spot.across = offset + shift;
}
