// The first page: a ranked table, the cases' times, and then every finding once, the gravest first.
import { html, prose } from "./dom.js";
import { findingCard, SEVERITIES } from "./findings.js";
import { placesTable } from "./heat.js";
import { timingPlot } from "./plot.js";
import { findingsTable, methodsTable } from "./ranking.js";
import { appendInBatches } from "./table.js";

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
  const table = html(
    "table",
    { class: "matrix" },
    html("thead", {}, head),
    html("tbody", {}, rows.map(rowOf)),
  );
  return html("figure", {}, table);
}

/**
 * One for each group, in their rank: the one that stands for it, unless that was filtered out.
 * @param {Placed[]} findings
 */
function oneOfEachGroup(findings) {
  /** @type {Map<number, Placed>} */
  const groups = new Map();
  const weightOf = (/** @type {Placed} */ { finding: { folded, severity } }) =>
    folded ? 1 : -SEVERITIES.indexOf(severity);
  for (const one of findings) {
    const known = groups.get(one.finding.group);
    if (!known || weightOf(one) > weightOf(known)) groups.set(one.finding.group, one);
  }
  return [...groups.values()].sort((a, b) => a.finding.group - b.finding.group);
}

/**
 * Warnings of little weight have only their rows in the table.
 * @param {PageData} page
 * @param {Placed[]} findings
 * @param {Severity} severity
 */
function cardsOf(page, findings, severity) {
  const told = findings.filter(
    ({ finding }) => finding.severity === severity && !finding.folded?.brief,
  );
  if (!told.length) return null;
  const noun = severity === "accepted" ? "accepted regression" : severity;
  const title = `${told.length} ${noun}${told.length > 1 ? "s" : ""}`;
  const section = html("section", {}, html("h2", {}, title));
  appendInBatches(section, told, [10, 25], (placed) => findingCard(page, placed, true));
  return section;
}

/**
 * @param {PageData} page
 * @param {import("./sidebar.js").Sidebar} sidebar
 */
export function overviewPage(page, sidebar) {
  const { chosen, query } = sidebar;
  const findings = oneOfEachGroup(
    chosen.flatMap((method) => query.findingsOf(method).map((finding) => ({ method, finding }))),
  );
  const isSearching = query.words.length > 0;
  const criterion = page.methods.some(({ heat }) => heat) ? "the most time" : page.criterion;
  const titled = (/** @type {string} */ title, /** @type {string} */ remark) =>
    html("h2", {}, title, html("small", {}, remark));
  let hint = "";
  if (page.methods.length && !chosen.length) hint = "Nothing fits the search and the filter.";
  if (chosen.length && !findings.length && !page.tallies)
    hint = "There is no finding here. Choose a method to see more of it.";

  return html(
    "div",
    { class: "overview" },
    page.table && matrixTable(page.table),
    !isSearching && page.places?.map((places) => placesTable(page, places)),
    findings.length > 0 &&
      html(
        "section",
        {},
        titled("Worst first", "choose a finding to see its code"),
        findingsTable(findings),
      ),
    page.tallies &&
      chosen.length > 0 &&
      html(
        "section",
        {},
        titled("Methods", `first those with ${criterion}`),
        methodsTable(page, chosen, query),
      ),
    page.timings?.length ? timingPlot(page.timings, (text) => sidebar.find(text)) : null,
    hint && html("p", { class: "hint" }, hint),
    SEVERITIES.map((severity) => cardsOf(page, findings, severity)),
    page.notes.length > 0 &&
      html(
        "ul",
        { class: "notes" },
        page.notes.map((note) => html("li", {}, prose(note))),
      ),
  );
}
