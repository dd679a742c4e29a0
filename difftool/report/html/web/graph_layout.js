// Places a control-flow graph in layers, after Sugiyama: each block lies below all that lead to
// it, and an edge that spans layers gets a place of its own in each, so that it passes no block.

/** @typedef {{x: number, y: number, width: number, above: Spot[]}} Spot */
/** @typedef {{spots: Spot[], isBack: boolean}} Route */

export const NODE_WIDTH = 156;
export const NODE_HEIGHT = 40;
const LAYER_HEIGHT = 62;
const SPOT_GAP = 14;
// Longer edges are drawn straight, since a huge method would otherwise need millions of places.
const MAX_ROUTED_LAYERS = 40;

/**
 * The nodes in reverse postorder, in which only the edges that close a loop point backwards.
 * @param {Map<number, number[]>} successors
 */
function reversePostorder(successors) {
  const seen = new Set();
  /** @type {number[]} */
  const order = [];
  for (const root of successors.keys()) {
    if (seen.has(root)) continue;
    seen.add(root);
    const path = [{ node: root, next: 0 }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const child = successors.get(top.node)?.[top.next++];
      if (child === undefined) {
        order.push(top.node);
        path.pop();
      } else if (!seen.has(child)) {
        seen.add(child);
        path.push({ node: child, next: 0 });
      }
    }
  }
  return order.reverse();
}

/** @param {Map<number, number[]>} successors */
function depthsOf(successors) {
  /** @type {Map<number, number>} */
  const depths = new Map();
  const done = new Set();
  for (const node of reversePostorder(successors)) {
    const depth = depths.get(node) ?? 0;
    depths.set(node, depth);
    done.add(node);
    for (const next of successors.get(node) ?? []) {
      if (!done.has(next)) depths.set(next, Math.max(depths.get(next) ?? 0, depth + 1));
    }
  }
  return depths;
}

/**
 * Puts each spot as near under those that lead to it as its neighbours allow.
 * @param {Spot[]} layer
 */
function placeLayer(layer) {
  for (const spot of layer)
    spot.x = spot.above.reduce((sum, other) => sum + other.x, 0) / (spot.above.length || 1);
  layer.sort((a, b) => a.x - b.x);
  let edge = -Infinity;
  let pushed = 0;
  for (const spot of layer) {
    const x = Math.max(spot.x, edge + spot.width / 2);
    pushed += x - spot.x;
    spot.x = x;
    edge = x + spot.width / 2 + SPOT_GAP;
  }
  for (const spot of layer) spot.x -= pushed / layer.length;
}

/**
 * A spot's x is its middle, and its y its top. A route runs downwards, even that of a back edge.
 * @param {Map<number, number[]>} successors of each node; they must all be keys too
 */
export function layOut(successors) {
  /** @type {Spot[][]} */
  const layers = [];
  const addSpot = (/** @type {number} */ depth, /** @type {number} */ width) => {
    const spot = { x: 0, y: depth * LAYER_HEIGHT, width, above: /** @type {Spot[]} */ ([]) };
    layers[depth] ??= [];
    layers[depth].push(spot);
    return spot;
  };
  const nodes = new Map(
    [...depthsOf(successors)].map(([node, depth]) => [node, addSpot(depth, NODE_WIDTH)]),
  );
  /** @type {Route[]} */
  const routes = [];
  for (const [node, from] of nodes) {
    for (const next of successors.get(node) ?? []) {
      const to = nodes.get(next) ?? from;
      const isBack = to.y <= from.y;
      const [top, bottom] = isBack ? [to, from] : [from, to];
      const span = (bottom.y - top.y) / LAYER_HEIGHT;
      const spots = [top];
      for (let step = 1; step < span && span <= MAX_ROUTED_LAYERS; step++) {
        spots.push(addSpot(top.y / LAYER_HEIGHT + step, 0));
      }
      if (span) spots.push(bottom);
      for (let at = 1; at < spots.length; at++)
        spots[at]?.above.push(/** @type {Spot} */ (spots[at - 1]));
      routes.push({ spots, isBack });
    }
  }
  layers.forEach(placeLayer);
  const all = layers.flat();
  return {
    nodes,
    routes,
    left: all.reduce((least, spot) => Math.min(least, spot.x - spot.width / 2), 0),
    right: all.reduce((most, spot) => Math.max(most, spot.x + spot.width / 2), 0),
    bottom: (layers.length - 1) * LAYER_HEIGHT + NODE_HEIGHT,
  };
}
