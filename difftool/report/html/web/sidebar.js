// The list of methods, with its search and its filter.
import { html, rove } from "./dom.js";
import { placeOf, shortName } from "./findings.js";
import { percent } from "./heat.js";
import { appendInBatches, SEVERITIES } from "./overview.js";

/**
 * The filters that a method passes.
 * @param {Method} method
 */
function tagsOf(method) {
  return new Set([
    method.status,
    ...method.findings.flatMap(({ severity, rule }) => [severity, rule]),
  ]);
}

/** @param {Method} method */
function searchTextOf({ name, scope, findings }) {
  const parts = findings.flatMap((finding) => [finding.rule, finding.message, placeOf(finding)]);
  return [name, scope, ...parts].join("\n").toLowerCase();
}

export class Sidebar {
  /**
   * @param {Method[]} methods
   * @param {() => void} onChange
   */
  constructor(methods, onChange) {
    this.methods = methods;
    this.tags = methods.map(tagsOf);
    this.texts = methods.map(searchTextOf);
    /** @type {number[]} those that pass the search and the filter */
    this.chosen = [];
    this.current = -1;
    this.search = html("input", {
      type: "search",
      placeholder: "Search  ( / )",
      "aria-label": "Search the methods",
    });
    this.filter = html("select", { "aria-label": "Filter the methods" }, this.filterOptions());
    this.count = html("p", { class: "hint", role: "status" });
    this.list = html("div", { class: "methods" });
    this.element = html(
      "nav",
      { "aria-label": "Methods" },
      this.search,
      this.filter,
      html("a", { href: "#all", class: "all" }, "Overview"),
      this.count,
      this.list,
    );
    rove(this.list, "a");
    const update = () => {
      this.refresh();
      onChange();
    };
    this.search.addEventListener("input", update);
    this.filter.addEventListener("change", update);
    this.search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.list.querySelector("a")?.click();
    });
    this.refresh();
  }

  filterOptions() {
    /** @type {Map<string, number>} */
    const counts = new Map(
      [...SEVERITIES, "changed", "added", "removed", "identical"].map((tag) => [tag, 0]),
    );
    for (const tags of this.tags)
      for (const tag of tags) counts.set(tag, (counts.get(tag) ?? 0) + 1);
    const used = [...counts].filter(([, count]) => count);
    return [
      html("option", { value: "" }, "All methods"),
      ...used.map(([tag, count]) => html("option", { value: tag }, `${tag} (${count})`)),
    ];
  }

  refresh() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    const tag = this.filter.value;
    this.chosen = [...this.methods.keys()].filter(
      (index) =>
        (!tag || this.tags[index]?.has(tag)) &&
        words.every((word) => this.texts[index]?.includes(word)),
    );
    this.count.textContent = `${this.chosen.length} of ${this.methods.length} methods`;
    this.list.replaceChildren();
    appendInBatches(this.list, this.chosen, 200, (index) => this.entry(index))?.setAttribute(
      "tabindex",
      "0",
    );
  }

  /** @param {number} index */
  entry(index) {
    const method = /** @type {Method} */ (this.methods[index]);
    const name = shortName(method).replace(/^[^:]*\./, "");
    const state = SEVERITIES.find((severity) => this.tags[index]?.has(severity)) ?? method.status;
    return html(
      "a",
      {
        href: `#m${index + 1}`,
        title: method.name,
        tabindex: -1,
        "aria-current": index === this.current,
      },
      html(
        "b",
        {},
        name.split(/(?=::)/).flatMap((part) => [part, html("wbr")]),
      ),
      html(
        "small",
        {},
        html("span", { class: `badge ${state}` }, percent(method.heat ?? 0) || state),
        method.scope,
      ),
    );
  }

  /** @param {number} index of the method that is open, or -1 */
  mark(index) {
    this.current = index;
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = this.element.querySelector(index < 0 ? ".all" : `[href="#m${index + 1}"]`);
    link?.setAttribute("aria-current", "true");
    link?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} step */
  move(step) {
    const next = this.chosen[this.chosen.indexOf(this.current) + step];
    if (next !== undefined) location.hash = `m${next + 1}`;
  }
}
