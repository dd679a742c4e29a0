// The tables that the overview opens with: a comparison's findings, or an explanation's methods.
import { linkTo } from "./address.js";
import { html, prose } from "./dom.js";
import { percent } from "./heat.js";
import { methodTitle, placeOf, placeWithoutFolder } from "./names.js";
import { sortableTable } from "./table.js";

/** In the order of a finding's costs. */
const COST_COLUMNS = [
  { heading: "Case time", meaning: "The measured time of its case, over what it was" },
  { heading: "Samples", meaning: "The share of the samples that fell in its code" },
  { heading: "Est. work", meaning: "The estimated work that it adds, as a share of the old work" },
];

/** @param {Placed[]} findings one for each group, in their rank */
export function findingsTable(findings) {
  /** @typedef {import("./table.js").Column<Placed>} FindingColumn */
  /** @type {FindingColumn[]} */
  const costs = COST_COLUMNS.map((column, index) => ({
    ...column,
    kind: "figure",
    cell: ({ finding }) => finding.folded?.costs[index]?.[0],
    key: ({ finding }) => finding.folded?.costs[index]?.[1] ?? 0,
  }));
  const hasCases = new Set(findings.map(({ method }) => method.scope)).size > 1;
  /** @type {FindingColumn[]} */
  const columns = [
    {
      heading: "#",
      kind: "rank",
      cell: ({ finding }) => String(finding.group),
      key: ({ finding }) => finding.group,
    },
    {
      heading: "Result",
      kind: "label",
      cell: ({ finding: { severity } }) => html("span", { class: `badge ${severity}` }, severity),
      key: ({ finding }) => finding.severity,
    },
    ...costs.filter(({ cell }) => findings.some(cell)),
    {
      heading: "What changed",
      kind: "text",
      cell: ({ method, finding }) => [
        html("a", { href: linkTo(method, finding) }, finding.message),
        " ",
        html("small", { class: "rule" }, finding.rule),
      ],
      key: ({ finding }) => finding.rule,
      meaning: "Sorts by rule",
    },
    {
      heading: "Where",
      kind: "name",
      cell: ({ method, finding }) => [
        ...methodTitle(method),
        html("small", {}, placeWithoutFolder(finding), hasCases && ` · ${method.scope}`),
      ],
      key: ({ method, finding }) => `${method.name} ${placeOf(finding)}`,
    },
  ];
  return sortableTable(findings, columns, 10);
}

/**
 * @param {PageData} page
 * @param {Method[]} methods
 * @param {import("./search.js").Query} query
 */
export function methodsTable(page, methods, query) {
  const MAX_NOTES = 3;
  /** @typedef {import("./table.js").Column<Method>} MethodColumn */
  const foundNotes = (/** @type {Method} */ method) => {
    const notes = query.notesOf(method);
    const lines = notes
      .slice(0, MAX_NOTES)
      .map((note) => [note.line ? `${placeWithoutFolder(note)}: ` : "", ...prose(note.text)]);
    if (notes.length > MAX_NOTES) lines.push([`and ${notes.length - MAX_NOTES} more`]);
    return lines.map((line) => html("small", { class: "found" }, line));
  };
  const hasCases = new Set(methods.map(({ scope }) => scope)).size > 1;
  const isSampled = page.methods.some(({ heat }) => heat);
  /** @type {MethodColumn} */
  const first = isSampled
    ? {
        heading: "time",
        kind: "figure",
        cell: ({ heat = 0 }) => percent(heat),
        key: ({ heat = 0 }) => heat,
      }
    : { heading: "#", kind: "rank", cell: ({ rank }) => String(rank), key: ({ rank = 0 }) => rank };
  /** @type {MethodColumn} */
  const name = {
    heading: "method",
    kind: "text",
    cell: (method) => [
      html("a", { href: linkTo(method), title: method.name }, methodTitle(method)),
      hasCases && html("small", {}, ` ${method.scope}`),
      ...foundNotes(method),
    ],
    key: (method) => method.name.replace(/^[^:]*\./, ""),
  };
  /** @type {MethodColumn[]} */
  const tallies = (page.tallies ?? []).map((heading, index) => ({
    heading,
    kind: "figure",
    cell: (method) => String(method.tallies?.[index] || ""),
    key: (method) => method.tallies?.[index] ?? 0,
  }));
  const ranked = [...methods].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  return sortableTable(ranked, [first, name, ...tallies], 50);
}
