// A finding: what got worse and where, why, and how to fix it.
import { linkTo } from "./address.js";
import { html, prose } from "./dom.js";
import { shareBar } from "./heat.js";
import { methodTitle, placeOf } from "./names.js";
import { CHANGE_NAMES } from "./views.js";

/** @type {Severity[]} */
export const SEVERITIES = ["regression", "warning", "accepted", "improvement"];

/** @param {DiffLine[]} lines */
export function diffLines(lines) {
  const code = lines.filter(({ kind, text }) => kind !== "@" && text.trim());
  const indent = code.reduce((least, { text }) => Math.min(least, text.search(/\S/)), Infinity);
  const most = lines.reduce((hottest, { heat = 0 }) => Math.max(hottest, heat), 0);
  const rows = lines.map(({ kind, text, line, marked, heat = 0 }) => {
    const share = most > 0 && shareBar("span", heat, most);
    if (kind === "@") return html("div", { class: "java hint" }, share, html("i"), text);
    return html(
      "div",
      { class: `java ${CHANGE_NAMES[kind]}${marked ? " marked" : ""}` },
      share,
      html("i", {}, String(line ?? "")),
      `${kind} ${text.slice(indent)}`,
    );
  });
  return lines.length > 0 && html("div", { class: "diff" }, rows);
}

/**
 * @param {string} term
 * @param {(string | null | undefined | false)[]} sentences
 */
function reason(term, ...sentences) {
  const lines = sentences.flatMap((text) => (text ? [html("div", {}, prose(text))] : []));
  return lines.length > 0 && [html("dt", {}, term), html("dd", {}, lines)];
}

/**
 * @param {PageData} page
 * @param {Placed} placed
 * @param {boolean} isInOverview where it stands for its group
 */
export function findingCard(page, { method, finding }, isInOverview) {
  const cause = finding.caused_by === null ? undefined : method.findings[finding.caused_by];
  const { causes, mend, cost, others, sequels = [] } = { ...finding, ...finding.folded };
  const whys = [...(cause ? [cause.message] : []), ...causes].map((text) => `${text}.`);
  const remarks = [
    isInOverview && method.scope,
    finding.rule,
    finding.heat && `${finding.heat.toFixed(1)}% of the samples`,
  ];
  const href = linkTo(method, finding);
  return html(
    "article",
    { class: `finding ${finding.severity}`, tabindex: -1 },
    html(
      "h3",
      {},
      html("span", { class: `badge ${finding.severity}` }, finding.severity),
      html("a", { href }, finding.message),
    ),
    html(
      "p",
      { class: "hint" },
      `${placeOf(finding)} · `,
      methodTitle(method),
      remarks.map((remark) => (remark ? ` · ${remark}` : "")),
    ),
    diffLines(finding.source),
    html(
      "dl",
      {},
      reason("Why", ...whys),
      reason("Cost", finding.proviso ? `${finding.proviso}.` : cost && `${cost}.`),
      reason("Accepted", finding.accepted),
      reason("Fix", !finding.accepted && (mend ?? cause?.mend)),
      reason("Also in", others),
      // A method's own page has a card for each of these.
      isInOverview && reason("With it", ...sequels),
      reason("Accept", finding.severity === "regression" && page.how_to_accept),
    ),
    isInOverview && html("a", { href, class: "onward" }, "Show the machine code"),
  );
}
