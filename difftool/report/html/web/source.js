// The Java source above a listing, and the links between the two. An element's data-line is its
// side and the index of its line there.
import { hit, html, rove, scrollWithin } from "./dom.js";
import { shareBar } from "./heat.js";
import { cellOf, codeOf, SIDE_NAMES, sidesOf } from "./views.js";

/**
 * A line that has no text is left out, unless it took time. Null if that leaves none.
 * @param {CodeView} view
 * @param {SideIndex} side
 */
function sourcePane(view, side) {
  const LEAST_HEAT = 0.5;
  const used = new Set(view.rows.map((row) => cellOf(row, side)?.[3]));
  /** @type {Map<number, number>} by the index of the line */
  const heats = new Map();
  for (const row of view.rows) {
    const [, , , line = -1, heat] = cellOf(row, side) ?? [];
    if (heat && line >= 0) heats.set(line, (heats.get(line) ?? 0) + heat);
  }
  const most = Math.max(...heats.values());
  const lines = codeOf(view, side)
    .lines.map(([file, number, text], index) => ({ file, number, text, index }))
    .filter(({ text, index }) => text !== null || (heats.get(index) ?? 0) >= LEAST_HEAT)
    .sort((a, b) => a.file.localeCompare(b.file) || a.number - b.number);
  if (!lines.length) return null;
  const indent = Math.min(...lines.map(({ text }) => (text?.trim() ? text.search(/\S/) : 99)));
  const pane = html("div", { class: "source" });
  lines.forEach(({ file, number, text, index }, at) => {
    const previous = lines[at - 1];
    if (previous?.file !== file)
      pane.append(
        html("div", { class: "file" }, sidesOf(view).length > 1 && `${SIDE_NAMES[side]}: `, file),
      );
    const gap = previous?.file === file && previous.number + 1 < number;
    const link = used.has(index) ? { "data-line": `${side}:${index}`, tabindex: -1 } : {};
    pane.append(
      html(
        "div",
        { class: gap ? "java gap" : "java", ...link },
        heats.size > 0 && shareBar("span", heats.get(index) ?? 0, most),
        html("i", {}, String(number)),
        text?.slice(indent),
      ),
    );
  });
  rove(pane, "[data-line]");
  // The pane is short, so once it is laid out it goes to the line that matters most.
  const [hottest] = [...heats].find(([, heat]) => heat === most) ?? [];
  const lineOf = (/** @type {Row} */ row) => cellOf(row, side)?.[3] ?? -1;
  const telling =
    view.rows.find((row) => row[1] && lineOf(row) >= 0) ??
    view.rows.find((row) => !" ~".includes(row[0]) && lineOf(row) >= 0);
  const line = pane.querySelector(
    `[data-line="${side}:${hottest ?? (telling && lineOf(telling))}"]`,
  );
  if (line instanceof HTMLElement) requestAnimationFrame(() => scrollWithin(pane, line));
  return pane;
}

/**
 * Each side's source, and once the names of the files that have none.
 * @param {CodeView} view
 */
export function sourcePanes(view) {
  const MAX_NAMED = 4;
  const panes = sidesOf(view).map((side) => sourcePane(view, side));
  const lines = sidesOf(view).flatMap((side) => codeOf(view, side).lines);
  const lacking = new Set(lines.map(([file]) => file));
  for (const [file, , text] of lines) if (text !== null) lacking.delete(file);
  const names = [...lacking].slice(0, MAX_NAMED).map((file) => file.replace(/.*\//, ""));
  const more = lacking.size > MAX_NAMED ? ` and ${lacking.size - MAX_NAMED} more` : "";
  return [
    panes.some(Boolean) && html("div", { class: "sources" }, panes),
    lacking.size > 0 &&
      html("p", { class: "hint lacking" }, `No source was found for ${names.join(", ")}${more}.`),
  ];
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
