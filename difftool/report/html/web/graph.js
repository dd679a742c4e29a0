// The control-flow graph of each side, with the blocks that changed coloured.
import { button, html, rove, svg } from "./dom.js";
import { layOut, NODE_HEIGHT, NODE_WIDTH } from "./graph_layout.js";
import { percent } from "./heat.js";
import { cellOf, codeOf, SIDE_NAMES, sidesOf } from "./views.js";

/**
 * For each block, its number of instructions, their share of the time, its first Java line, and
 * what became of it.
 * @param {CodeView} view
 * @param {SideIndex} side
 */
function blockStates(view, side) {
  const states = codeOf(view, side).blocks.map(([label]) => ({
    label,
    count: 0,
    paired: 0,
    heat: 0,
    line: 0,
  }));
  // Matching blocks share a label, so a change on either side marks both.
  const changed = new Set();
  for (const row of view.rows) {
    for (const each of sidesOf(view)) {
      const block = cellOf(row, each)?.[1] ?? -1;
      if (!" ~".includes(row[0])) changed.add(codeOf(view, each).blocks[block]?.[0]);
    }
    const state = states[cellOf(row, side)?.[1] ?? -1];
    if (!state) continue;
    state.count++;
    state.line ||= codeOf(view, side).lines[cellOf(row, side)?.[3] ?? -1]?.[1] ?? 0;
    state.heat += cellOf(row, side)?.[4] ?? 0;
    if (row[2] && row[3]) state.paired++;
  }
  return states.map((state) => {
    if (sidesOf(view).length < 2 || !changed.has(state.label)) return { ...state, fate: "" };
    return { ...state, fate: state.paired ? "changed" : side ? "added" : "removed" };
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
 * @param {{count: number, heat: number, line: number, fate: string}} state
 * @param {(row: number) => void} open
 */
function blockNode([label, title, row, cold, moved], spot, { count, heat, line, fate }, open) {
  const what = title.split(",")[0] || (line && `line ${line}`);
  const heading = [label, what, percent(heat)].filter(Boolean).join(" ");
  const remark = [`${count} instr.`, fate || (moved && "moved")].filter(Boolean).join(", ");
  const node = svg(
    "g",
    {
      class: ["block", fate, title && "loop", cold && "cold"].filter(Boolean).join(" "),
      transform: `translate(${spot.x},${spot.y})`,
      "data-label": label,
      "data-heat": heat,
      role: "button",
      tabindex: -1,
    },
    svg("title", {}, `${label} ${title} ${remark}`),
    svg("rect", { x: -NODE_WIDTH / 2, width: NODE_WIDTH, height: NODE_HEIGHT, rx: 6 }),
    svg("text", { y: 17 }, heading),
    svg("text", { y: 33, class: "remark" }, remark),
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
      style: `width: calc(${width}px * var(--zoom))`,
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
  return html("figure", {}, caption, picture);
}

/**
 * Brings a block to the middle of its figure.
 * @param {Element} figure
 * @param {Element | null | undefined} block
 */
function centreOn(figure, block) {
  if (!block) return;
  const [outer, inner] = [figure.getBoundingClientRect(), block.getBoundingClientRect()];
  figure.scrollBy(
    inner.x + inner.width / 2 - (outer.x + outer.width / 2),
    inner.y + inner.height / 2 - (outer.y + outer.height / 2),
  );
}

/**
 * The hottest block, or else the first loop that changed, or any block that did, or the entry.
 * @param {Element} figure
 */
function mostTellingBlock(figure) {
  const heatOf = (/** @type {Element} */ block) => Number(block.getAttribute("data-heat"));
  const [hottest] = [...figure.querySelectorAll(".block")].sort((a, b) => heatOf(b) - heatOf(a));
  if (hottest && heatOf(hottest)) return hottest;
  const changed = ":is(.changed, .added, .removed)";
  return figure.querySelector(`.loop${changed}`) ?? figure.querySelector(changed) ?? hottest;
}

/**
 * A mouse drags the picture, as a finger does by itself.
 * @param {HTMLElement} figure
 */
function panByDragging(figure) {
  figure.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== figure)
      figure.scrollBy(-event.movementX, -event.movementY);
  });
}

/**
 * A graph is drawn at a size that can be read, however large that makes it, and can be zoomed.
 * @param {CodeView} view
 * @param {(row: number) => void} open shows a row in the listing
 */
export function graphs(view, open) {
  const [STEP, LEAST_ZOOM, MOST_ZOOM] = [1.25, 0.02, 4];
  const withCold = html("input", { type: "checkbox" });
  const both = html("div", { class: "graphs" });
  let zoom = 1;

  // What is in the middle of each figure stays there.
  const zoomTo = (/** @type {number} */ wanted) => {
    const middles = [...both.children].map((figure) => ({
      figure,
      x: (figure.scrollLeft + figure.clientWidth / 2) / figure.scrollWidth,
      y: (figure.scrollTop + figure.clientHeight / 2) / figure.scrollHeight,
    }));
    zoom = Math.min(Math.max(wanted, LEAST_ZOOM), MOST_ZOOM);
    both.style.setProperty("--zoom", String(zoom));
    actual.textContent = `${Math.round(100 * zoom)}%`;
    for (const { figure, x, y } of middles)
      figure.scrollTo(
        x * figure.scrollWidth - figure.clientWidth / 2,
        y * figure.scrollHeight - figure.clientHeight / 2,
      );
  };
  const fit = () => {
    const shares = [...both.children].flatMap((figure) => [
      figure.clientWidth / figure.scrollWidth,
      figure.clientHeight / figure.scrollHeight,
    ]);
    zoomTo(0.95 * zoom * Math.min(...shares));
  };
  const actual = button("100%", () => zoomTo(1), { title: "Back to the usual size" });
  both.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // which a pinch on a touchpad sets too
    event.preventDefault();
    zoomTo(zoom * STEP ** (-event.deltaY / 100));
  });

  const draw = () => {
    const figures = sidesOf(view).map((side) => sideGraph(view, side, withCold.checked, open));
    both.replaceChildren(...figures);
    figures.forEach(panByDragging);
    // Both open at the same block, if both have it.
    const label = mostTellingBlock(figures.at(-1) ?? both)?.getAttribute("data-label") ?? "";
    for (const figure of figures) {
      const block = figure.querySelector(`[data-label="${CSS.escape(label)}"]`);
      requestAnimationFrame(() => centreOn(figure, block ?? mostTellingBlock(figure)));
    }
  };
  withCold.addEventListener("change", draw);
  draw();
  const tools = html(
    "div",
    { class: "tools" },
    button("−", () => zoomTo(zoom / STEP), { "aria-label": "Zoom out" }),
    actual,
    button("+", () => zoomTo(zoom * STEP), { "aria-label": "Zoom in" }),
    button("Fit", fit),
    html("label", {}, withCold, " Cold blocks"),
    html("span", { class: "hint" }, "Dashed edges close a loop. Choose a block to read it."),
  );
  return html("div", {}, tools, both);
}
