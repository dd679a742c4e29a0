// The first page: every finding once, the gravest first.
import { button, html } from "./dom.js";
import { findingCard, findingLine } from "./findings.js";
import { placesTable } from "./heat.js";

/** @type {Severity[]} */
export const SEVERITIES = ["regression", "warning", "accepted", "improvement"];

/**
 * Appends a batch of items, and a button for the next batch. A large report would otherwise spend
 * seconds on what nobody has scrolled to.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {number} batch
 * @param {(item: T) => HTMLElement} build
 */
export function appendInBatches(parent, items, batch, build) {
  const elements = items.slice(0, batch).map(build);
  parent.append(...elements);
  if (items.length > batch) {
    const more = button(
      `Show more (${items.length - batch} left)`,
      () => {
        more.remove();
        appendInBatches(parent, items.slice(batch), batch, build)?.focus();
      },
      { class: "more" },
    );
    parent.append(more);
  }
  return elements[0];
}

/** @param {MatrixRow[]} table */
function matrixTable([heading, ...rows]) {
  const classes = { worse: "removed", better: "added", same: false };
  const rowOf = (/** @type {MatrixRow} */ { cells: [title, ...cells], trends }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, title),
      cells.map((cell, index) => html("td", { class: classes[trends?.[index] ?? "same"] }, cell)),
    );
  const head = html(
    "tr",
    {},
    heading?.cells.map((title) => html("th", {}, title)),
  );
  return html(
    "table",
    { class: "matrix" },
    html("thead", {}, head),
    html("tbody", {}, rows.map(rowOf)),
  );
}

/** @typedef {Finding & {method: number, index: number}} Placed */

/**
 * One for each group, in their rank: the one that stands for it, unless that was filtered out.
 * @param {Placed[]} findings
 */
function oneOfEachGroup(findings) {
  /** @type {Map<number, Placed>} */
  const groups = new Map();
  const weightOf = (/** @type {Placed} */ { folded, severity }) =>
    folded ? 1 : -SEVERITIES.indexOf(severity);
  for (const one of findings) {
    const known = groups.get(one.group);
    if (!known || weightOf(one) > weightOf(known)) groups.set(one.group, one);
  }
  return [...groups.values()].sort((a, b) => a.group - b.group);
}

/**
 * @param {PageData} page
 * @param {Placed[]} findings
 */
function briefList(page, findings) {
  const list = html("ul", { class: "notes" });
  appendInBatches(list, findings, 200, ({ method, index }) => findingLine(page, method, index));
  const title = `${findings.length} of little estimated weight`;
  return html("details", {}, html("summary", {}, title), list);
}

/**
 * @param {PageData} page
 * @param {number[]} chosen the methods that pass the search and the filter
 * @param {string} filter
 */
export function overviewPage(page, chosen, filter) {
  const element = html(
    "div",
    { class: "overview" },
    page.table && matrixTable(page.table),
    page.places?.map((places) => placesTable(page, places)),
  );
  const all = chosen.flatMap((method) =>
    (page.methods[method]?.findings ?? []).map((finding, index) => ({ ...finding, method, index })),
  );
  const passing = all.filter(({ severity, rule }) => filter === severity || filter === rule);
  const shown = oneOfEachGroup(passing.length ? passing : all);
  for (const severity of SEVERITIES) {
    const found = shown.filter((one) => one.severity === severity);
    if (!found.length) continue;
    const title = severity === "accepted" ? "accepted regression" : severity;
    const section = html(
      "section",
      {},
      html("h2", {}, `${found.length} ${title}${found.length > 1 ? "s" : ""}`),
    );
    const brief = found.filter(({ folded }) => folded?.brief);
    const full = found.filter(({ folded }) => !folded?.brief);
    appendInBatches(section, full, 25, ({ method, index }) =>
      findingCard(page, method, index, true),
    );
    element.append(section);
    if (brief.length) element.append(briefList(page, brief));
  }
  if (!all.length && page.methods.length && !page.places) {
    element.append(
      html("p", { class: "hint" }, "There is no finding here. Choose a method to see more of it."),
    );
  }
  if (page.notes.length)
    element.append(
      html(
        "ul",
        { class: "notes" },
        page.notes.map((note) => html("li", {}, note)),
      ),
    );
  return element;
}
