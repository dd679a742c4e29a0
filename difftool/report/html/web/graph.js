// The control-flow graph of each side, with the blocks that changed coloured.
import { html, rove, svg } from "./dom.js";
import { layOut, NODE_HEIGHT, NODE_WIDTH } from "./graph_layout.js";
import { cellOf, codeOf, SIDE_NAMES, sidesOf } from "./views.js";

/**
 * For each block, its number of instructions and what became of it.
 * @param {CodeView} view
 * @param {SideIndex} side
 */
function blockStates(view, side) {
  const states = codeOf(view, side).blocks.map(([label]) => ({ label, count: 0, paired: 0 }));
  // Matching blocks share a label, so a change on either side marks both.
  const changed = new Set();
  for (const row of view.rows) {
    for (const each of sidesOf(view)) {
      const block = cellOf(row, each)?.[1] ?? -1;
      if (!" ~".includes(row[0])) changed.add(codeOf(view, each).blocks[block]?.[0]);
    }
    const state = states[cellOf(row, side)?.[1] ?? -1];
    if (state) state.count++;
    if (state && row[2] && row[3]) state.paired++;
  }
  return states.map(({ label, count, paired }) => {
    if (sidesOf(view).length < 2 || !changed.has(label)) return { count, fate: "" };
    return { count, fate: paired ? "changed" : side ? "added" : "removed" };
  });
}

/** @param {import("./graph_layout.js").Route} route */
function edgePath({ spots, isBack }) {
  const [first, ...rest] = spots;
  if (!first) return "";
  if (!rest.length) return `M${first.x + NODE_WIDTH / 2},${first.y + 8} c22,-8 22,28 0,20`;
  // A back edge meets its blocks off their middles, so that it does not hide a forward edge.
  const xOf = (/** @type {typeof first} */ spot) => spot.x + (isBack && spot.width ? 24 : 0);
  let [x, y] = [xOf(first), first.y + NODE_HEIGHT];
  let path = `M${x},${y}`;
  for (const spot of rest) {
    const middle = (y + spot.y) / 2;
    path += ` C${x},${middle} ${xOf(spot)},${middle} ${xOf(spot)},${spot.y - (spot.width && !isBack ? 4 : 0)}`;
    [x, y] = [xOf(spot), spot.y + NODE_HEIGHT];
    if (!spot.width) path += ` V${y}`;
  }
  return path;
}

/**
 * @param {Block} block
 * @param {import("./graph_layout.js").Spot} spot
 * @param {{count: number, fate: string}} state
 * @param {(row: number) => void} open
 */
function blockNode([label, title, row, cold, moved], spot, { count, fate }, open) {
  const heading = [label, title.split(",")[0]].filter(Boolean).join(" ");
  const remark = [`${count} instr.`, fate, moved && "moved"].filter(Boolean).join(", ");
  const node = svg(
    "g",
    {
      class: ["block", fate, title && "loop", cold && "cold"].filter(Boolean).join(" "),
      transform: `translate(${spot.x},${spot.y})`,
      role: "button",
      tabindex: -1,
    },
    svg("title", {}, `${label} ${title} ${remark}`),
    svg("rect", { x: -NODE_WIDTH / 2, width: NODE_WIDTH, height: NODE_HEIGHT, rx: 6 }),
    svg("text", { y: 15 }, heading),
    svg("text", { y: 29, class: "remark" }, remark),
  );
  node.addEventListener("click", () => open(row));
  node.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(/** @type {KeyboardEvent} */ (event).key)) return;
    event.preventDefault();
    open(row);
  });
  return node;
}

/**
 * @param {CodeView} view
 * @param {SideIndex} side
 * @param {boolean} withCold
 * @param {(row: number) => void} open
 */
function sideGraph(view, side, withCold, open) {
  const MARGIN = 28;
  const blocks = codeOf(view, side).blocks;
  const isShown = (/** @type {number} */ index) => withCold || !blocks[index]?.[3];
  const shown = [...blocks.entries()].filter(([index]) => isShown(index));
  const { nodes, routes, left, right, bottom } = layOut(
    new Map(shown.map(([index, block]) => [index, block[5].filter(isShown)])),
  );
  const states = blockStates(view, side);
  const [width, height] = [right - left + 2 * MARGIN, bottom + MARGIN];
  const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 4, refY: 4, orient: "auto-start-reverse" };
  const picture = svg(
    "svg",
    {
      viewBox: `${left - MARGIN} ${-MARGIN / 2} ${width} ${height}`,
      width,
      style: `min-width:${width * 0.7}px`,
    },
    svg(
      "marker",
      { ...arrow, markerWidth: 6, markerHeight: 6 },
      svg("path", { d: "M0,0 L8,4 L0,8 z" }),
    ),
    routes.map((route) =>
      svg("path", { class: route.isBack ? "edge back" : "edge", d: edgePath(route) }),
    ),
    shown.map(([index, block]) => {
      const [spot, state] = [nodes.get(index), states[index]];
      return spot && state && blockNode(block, spot, state, open);
    }),
  );
  rove(picture, ".block");
  const caption = sidesOf(view).length > 1 && html("figcaption", {}, SIDE_NAMES[side]);
  const figure = html("figure", {}, caption, picture);
  // A wide graph starts with its entry in sight.
  const entry = ((nodes.get(0)?.x ?? 0) - left + MARGIN) / width;
  new ResizeObserver(() => {
    figure.scrollLeft = entry * figure.scrollWidth - figure.clientWidth / 2;
  }).observe(figure);
  return figure;
}

/**
 * @param {CodeView} view
 * @param {(row: number) => void} open shows a row in the listing
 */
export function graphs(view, open) {
  const withCold = html("input", { type: "checkbox" });
  const both = html("div", { class: "graphs" });
  const draw = () =>
    both.replaceChildren(
      ...sidesOf(view).map((side) => sideGraph(view, side, withCold.checked, open)),
    );
  withCold.addEventListener("change", draw);
  draw();
  const hint = " Show cold blocks too. Dashed edges close a loop. Choose a block to read it.";
  return html("div", {}, html("label", { class: "hint" }, withCold, hint), both);
}
