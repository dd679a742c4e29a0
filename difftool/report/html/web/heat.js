// Shares of a sampled run: beside code, and as a table of where the time went.
import { linkTo } from "./address.js";
import { html } from "./dom.js";

/** @param {number} heat */
export function percent(heat) {
  return heat < 0.05 ? "" : `${heat.toFixed(1)}%`;
}

/**
 * A share over a bar, which `most` would fill.
 * @param {"td" | "span"} tag
 * @param {number} heat
 * @param {number} most
 */
export function shareBar(tag, heat, most) {
  const style = `--filled: ${Math.min(100, (100 * heat) / most).toFixed(0)}%`;
  return html(tag, { class: "share", style }, percent(heat));
}

/**
 * @param {PageData} page
 * @param {Places} places
 */
export function placesTable(page, { heading, scope, rows }) {
  const rowOf = (/** @type {PlaceRow} */ { heat = 0, title, remark, method }) => {
    const found = page.methods.find(
      (one) => one.scope === scope && one.name + one.descriptor === method,
    );
    return html(
      "tr",
      {},
      shareBar("td", heat, 100),
      html(
        "td",
        {},
        found ? html("a", { href: linkTo(found) }, title) : title,
        remark && html("span", { class: "hint" }, ` (${remark})`),
      ),
    );
  };
  return html(
    "section",
    {},
    html("h2", {}, heading),
    html("table", { class: "places" }, html("tbody", {}, rows.map(rowOf))),
  );
}
