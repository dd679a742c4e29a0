// The Java source above a listing, and the links between the two. An element's data-line is its
// side and the index of its line there.
import { hit, html, rove } from "./dom.js";
import { shareBar } from "./heat.js";
import { cellOf, codeOf, SIDE_NAMES, sidesOf } from "./views.js";

/**
 * @param {CodeView} view
 * @param {SideIndex} side
 */
export function sourcePane(view, side) {
  const used = new Set(view.rows.map((row) => cellOf(row, side)?.[3]));
  const lines = codeOf(view, side)
    .lines.map(([file, number, text], index) => ({ file, number, text, index }))
    .sort((a, b) => a.file.localeCompare(b.file) || a.number - b.number);
  const indent = Math.min(...lines.map(({ text }) => (text?.trim() ? text.search(/\S/) : 99)));
  /** @type {Map<number, number>} by the index of the line */
  const heats = new Map();
  for (const row of view.rows) {
    const [, , , line = -1, heat] = cellOf(row, side) ?? [];
    if (heat && line >= 0) heats.set(line, (heats.get(line) ?? 0) + heat);
  }
  const most = Math.max(...heats.values());
  const pane = html("div", { class: "source" });
  lines.forEach(({ file, number, text, index }, at) => {
    const previous = lines[at - 1];
    if (previous?.file !== file)
      pane.append(
        html("div", { class: "file" }, sidesOf(view).length > 1 && `${SIDE_NAMES[side]}: `, file),
      );
    const gap = previous?.file === file && previous.number + 1 < number;
    const link = used.has(index) ? { "data-line": `${side}:${index}`, tabindex: -1 } : {};
    const shown = text?.slice(indent) ?? "(the source is not at hand)";
    pane.append(
      html(
        "div",
        { class: gap ? "java gap" : "java", ...link },
        heats.size > 0 && shareBar("span", heats.get(index) ?? 0, most),
        html("i", {}, String(number)),
        shown,
      ),
    );
  });
  rove(pane, "[data-line]");
  // The pane is short, so it opens at the hottest line once it is laid out.
  const [hottest] = [...heats].find(([, heat]) => heat === most) ?? [];
  const line = pane.querySelector(`[data-line="${side}:${hottest}"]`);
  if (line instanceof HTMLElement) requestAnimationFrame(() => scrollWithin(pane, line));
  return pane;
}

/**
 * The same line on the other side: the nearest with its text, or else the one with its number.
 * @param {CodeView} view
 * @param {string} key
 */
function counterpartOf(view, key) {
  const [side, index = -1] = key.split(":").map(Number);
  const other = side ? 0 : 1;
  const [file, number = 0, text] = codeOf(view, side ? 1 : 0).lines[index] ?? [];
  const nearest = [...codeOf(view, other).lines.entries()]
    .filter(([, line]) => line[0] === file)
    .sort(([, a], [, b]) => Math.abs(a[1] - number) - Math.abs(b[1] - number));
  const found =
    nearest.find(([, line]) => text && line[2]?.trim() === text.trim()) ??
    nearest.find(([, line]) => line[1] === number);
  return `${other}:${found?.[0]}`;
}

/**
 * Unlike scrollIntoView(), this leaves the page itself where it is.
 * @param {Element} pane
 * @param {HTMLElement} line
 */
function scrollWithin(pane, line) {
  const offset = line.offsetTop - pane.scrollTop;
  if (offset < 0 || offset + line.offsetHeight > pane.clientHeight) {
    pane.scrollTop = line.offsetTop - pane.clientHeight / 2;
  }
}

/**
 * Lights the Java line that the pointer or the focus is at, and all its code on both sides.
 * @param {CodeView} view
 * @param {HTMLElement} listing
 * @param {Event} event
 */
export function lightLinked(view, listing, event) {
  const row = hit(event, "tr.instruction");
  const origin =
    hit(event, "[data-line]") ?? [...(row?.querySelectorAll("[data-line]") ?? [])].at(-1);
  const key = origin?.getAttribute("data-line");
  const keys = key ? [key, counterpartOf(view, key)] : [];
  for (const element of listing.querySelectorAll(".lit")) element.classList.remove("lit");
  for (const element of keys.flatMap((each) => [
    ...listing.querySelectorAll(`[data-line="${each}"]`),
  ])) {
    element.classList.add("lit");
    const pane = element.closest(".source");
    if (pane && element !== origin) scrollWithin(pane, /** @type {HTMLElement} */ (element));
  }
}
