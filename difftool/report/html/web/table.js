// Long lists, and tables that sort by the column whose heading is pressed.
import { button, html } from "./dom.js";
import { recalled, remember } from "./visits.js";

/**
 * Appends some items, and a button for more. A large report would otherwise spend seconds on what
 * nobody has scrolled to. Returns the first.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {[first: number, later: number]} batches
 * @param {(item: T) => HTMLElement} build
 */
export function appendInBatches(parent, items, [batch, later], build) {
  const elements = items.slice(0, batch).map(build);
  parent.append(...elements);
  if (items.length > batch) {
    const showMore = () => {
      more.remove();
      appendInBatches(parent, items.slice(batch), [later, later], build)?.focus();
    };
    const opener = button(`Show more (${items.length - batch} left)`, showMore, { class: "more" });
    const isTable = parent instanceof HTMLTableSectionElement;
    const more = isTable ? html("tr", {}, html("td", { colspan: 99 }, opener)) : opener;
    parent.append(more);
  }
  return elements[0];
}

/**
 * @template T
 * @typedef {object} Column
 * @property {string} heading
 * @property {"rank" | "figure" | "label" | "name" | "text"} kind figures sort the greatest first
 * @property {(item: T) => Child | Child[]} cell
 * @property {(item: T) => number | string} key
 * @property {string} [meaning]
 */

/**
 * @param {number | string} a
 * @param {number | string} b
 */
function compareKeys(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return String(a).localeCompare(String(b), "en", { numeric: true });
}

/**
 * Rows that are alike in a column keep their order. A click anywhere in a row follows its link.
 * @template T
 * @param {T[]} items in the order of the first column
 * @param {Column<T>[]} columns
 * @param {number} batch
 */
export function sortableTable(items, columns, batch) {
  const body = html("tbody");
  const rowOf = (/** @type {T} */ item) => {
    const cells = columns.map(({ heading, kind, cell }) =>
      html("td", { class: kind, "data-heading": heading }, cell(item)),
    );
    const row = html("tr", { tabindex: -1 }, cells);
    row.addEventListener("click", (event) => {
      const isOnLink = event.target instanceof Element && event.target.closest("a");
      if (!isOnLink && getSelection()?.isCollapsed) row.querySelector("a")?.click();
    });
    return row;
  };

  const fill = () => {
    const { sortedBy, isReversed = false } = recalled();
    const column = columns.find(({ heading }) => heading === sortedBy) ?? columns[0];
    if (!column) return;
    const sign = (column.kind === "figure") === isReversed ? 1 : -1;
    for (const [index, heading] of headings.entries()) {
      const order = sign > 0 ? "ascending" : "descending";
      heading.setAttribute("aria-sort", columns[index] === column ? order : "none");
    }
    const sorted = [...items].sort((a, b) => sign * compareKeys(column.key(a), column.key(b)));
    body.replaceChildren();
    appendInBatches(body, sorted, [batch, 200], rowOf);
  };
  const headings = columns.map(({ heading, kind, meaning }) => {
    const sort = () => {
      const { sortedBy = columns[0]?.heading, isReversed } = recalled();
      remember({ sortedBy: heading, isReversed: sortedBy === heading && !isReversed });
      fill();
    };
    return html("th", { class: kind, title: meaning }, button(heading, sort));
  });
  fill();
  return html("table", { class: "ranking" }, html("thead", {}, html("tr", {}, headings)), body);
}
