// A finding: what got worse and where, why, and how to fix it.
import { html } from "./dom.js";
import { CHANGE_NAMES } from "./views.js";

/** @param {Finding} finding */
export function placeOf({ file, line }) {
  return line ? `${file}:${line}` : file;
}

/**
 * Without its signature.
 * @param {Method} method
 */
export function shortName(method) {
  return method.name.replace(/\([^(]*\)\S*( \(OSR\))?$/, "$1");
}

/**
 * @param {DiffLine[]} lines
 * @param {boolean} isCompared whether their signs mean anything
 */
export function diffLines(lines, isCompared = true) {
  const code = lines.filter(({ kind, text }) => kind !== "@" && text.trim());
  const indent = code.reduce((least, { text }) => Math.min(least, text.search(/\S/)), Infinity);
  const rows = lines.map(({ kind, text, line, marked }) => {
    if (kind === "@") return html("div", { class: "java hint" }, html("i"), text);
    const sign = isCompared ? kind : " ";
    return html(
      "div",
      { class: `java ${CHANGE_NAMES[sign]}${marked ? " marked" : ""}` },
      html("i", {}, String(line ?? "")),
      `${sign} ${text.slice(indent)}`,
    );
  });
  return lines.length > 0 && html("div", { class: "diff" }, rows);
}

/**
 * @param {string} term
 * @param {string | null | undefined | false} text
 */
function reason(term, text) {
  return text ? [html("dt", {}, term), html("dd", {}, text)] : [];
}

/** @param {string[]} sentences */
function sequelList(sentences) {
  const lines = sentences.map((text) => html("div", {}, text));
  return lines.length > 0 && [html("dt", {}, "With it"), html("dd", {}, lines)];
}

/**
 * @param {PageData} page
 * @param {number} methodIndex
 * @param {number} index
 * @param {boolean} namesMethod
 */
export function findingCard(page, methodIndex, index, namesMethod) {
  const method = /** @type {Method} */ (page.methods[methodIndex]);
  const finding = /** @type {Finding} */ (method.findings[index]);
  const id = `m${methodIndex + 1}-f${index + 1}`;
  const cause = finding.caused_by === null ? undefined : method.findings[finding.caused_by];
  const { causes, mend, cost, others, sequels = [] } = { ...finding, ...finding.folded };
  const where = [
    placeOf(finding),
    namesMethod && shortName(method),
    namesMethod && method.scope,
    finding.rule,
    finding.heat && `${finding.heat}% of the samples`,
  ];
  return html(
    "article",
    { class: `finding ${finding.severity}`, id, tabindex: -1 },
    html(
      "h3",
      {},
      html("span", { class: `badge ${finding.severity}` }, finding.severity),
      html("a", { href: `#${id}`, title: "A link to this finding" }, finding.message),
    ),
    html("p", { class: "hint" }, where.filter(Boolean).join(" · ")),
    diffLines(finding.source),
    html(
      "dl",
      {},
      reason("Why", cause && `${cause.message}.`),
      causes.flatMap((text) => reason("Why", `${text}.`)),
      reason("Cost", cost && `${cost}.`),
      reason("Accepted", finding.accepted),
      reason("Fix", !finding.accepted && (mend ?? cause?.mend)),
      reason("Also in", others),
      // A method's own page has a card for each of these.
      namesMethod && sequelList(sequels),
      reason("Accept", finding.severity === "regression" && page.how_to_accept),
    ),
  );
}

/**
 * @param {PageData} page
 * @param {number} methodIndex
 * @param {number} index
 */
export function findingLine(page, methodIndex, index) {
  const finding = /** @type {Finding} */ (page.methods[methodIndex]?.findings[index]);
  const link = html("a", { href: `#m${methodIndex + 1}-f${index + 1}` }, placeOf(finding));
  return html("li", { tabindex: -1 }, link, `: ${finding.message}`);
}
