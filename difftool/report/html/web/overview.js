// The first page: every finding, the gravest first.
import { button, html } from "./dom.js";
import { findingCard } from "./findings.js";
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
    (page.methods[method]?.findings ?? []).map(({ severity, rule }, index) => ({
      method,
      index,
      severity,
      rule,
    })),
  );
  const isAboutFindings = all.some(({ severity, rule }) => filter === severity || filter === rule);
  for (const severity of SEVERITIES) {
    const found = all.filter(
      (one) =>
        one.severity === severity &&
        (!isAboutFindings || filter === severity || filter === one.rule),
    );
    if (!found.length) continue;
    const title = severity === "accepted" ? "accepted regression" : severity;
    const section = html(
      "section",
      {},
      html("h2", {}, `${found.length} ${title}${found.length > 1 ? "s" : ""}`),
    );
    appendInBatches(section, found, 25, ({ method, index }) =>
      findingCard(page, method, index, true),
    );
    element.append(section);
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
