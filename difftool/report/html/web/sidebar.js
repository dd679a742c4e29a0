// The list of methods, with its search and its filter. On a narrow screen the list is folded away.
import { linkTo } from "./address.js";
import { html, rove, scrollWithin } from "./dom.js";
import { SEVERITIES } from "./findings.js";
import { percent } from "./heat.js";
import { methodTitle } from "./names.js";
import { Query } from "./search.js";
import { appendInBatches } from "./table.js";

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

/** @param {Method[]} methods */
function filterOptions(methods) {
  /** @type {Map<string, number>} */
  const counts = new Map(
    [...SEVERITIES, "changed", "added", "removed", "identical"].map((tag) => [tag, 0]),
  );
  for (const method of methods)
    for (const tag of tagsOf(method)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const used = [...counts].filter(([, count]) => count);
  return [
    html("option", { value: "" }, "All methods"),
    ...used.map(([tag, count]) => html("option", { value: tag }, `${tag} (${count})`)),
  ];
}

export class Sidebar {
  /**
   * @param {Method[]} methods
   * @param {() => void} onChange
   */
  constructor(methods, onChange) {
    this.methods = methods;
    this.onChange = onChange;
    this.query = new Query("", "");
    /** @type {Method[]} those that pass the search and the filter */
    this.chosen = [];
    /** @type {Method | undefined} the one that is open */
    this.current = undefined;
    /** @type {Map<Method, HTMLElement>} */
    this.links = new Map();
    this.search = html("input", {
      type: "search",
      placeholder: "Search  ( / )",
      "aria-label": "Search the methods, findings and notes",
    });
    this.filter = html("select", { "aria-label": "Filter the methods" }, filterOptions(methods));
    this.filter.hidden = this.filter.length <= 2;
    this.overview = html("a", { href: "#overview", class: "all" }, "Overview");
    this.count = html("summary");
    this.list = html("div", { class: "methods" });
    this.fold = html("details", {}, this.count, this.list);
    this.element = html(
      "nav",
      { "aria-label": "Methods", hidden: !methods.length },
      this.search,
      this.filter,
      this.overview,
      this.fold,
    );
    this.narrow = matchMedia("(max-width: 800px)");
    this.narrow.addEventListener("change", () => this.mark(this.current));
    rove(this.list, "a");
    this.search.addEventListener("input", () => this.update());
    this.filter.addEventListener("change", () => this.update());
    this.search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.list.querySelector("a")?.click();
    });
    this.refresh();
  }

  update() {
    this.refresh();
    // The overview shows what was found by itself.
    if (this.current) this.fold.open = true;
    this.onChange();
  }

  /** @param {string} text */
  find(text) {
    this.search.value = text;
    this.update();
  }

  /**
   * @param {string} text
   * @param {string} tag
   */
  restore(text, tag) {
    if (text === this.search.value && tag === this.filter.value) return;
    this.search.value = text;
    this.filter.value = tag;
    this.refresh();
  }

  refresh() {
    this.query = new Query(this.search.value, this.filter.value);
    this.chosen = this.methods.filter((method) => this.query.takes(method));
    this.count.textContent = `${this.chosen.length} of ${this.methods.length} methods`;
    this.list.replaceChildren();
    this.links.clear();
    const first = appendInBatches(this.list, this.chosen, [200, 200], (one) => this.entry(one));
    first?.setAttribute("tabindex", "0");
  }

  /** @param {Method} method */
  entry(method) {
    const tags = tagsOf(method);
    const state = SEVERITIES.find((severity) => tags.has(severity)) ?? method.status;
    const label = state === "compiled" ? percent(method.heat ?? 0) : state;
    const link = html(
      "a",
      {
        href: linkTo(method),
        title: method.name,
        tabindex: -1,
        "aria-current": method === this.current,
      },
      html("b", {}, methodTitle(method)),
      html("small", {}, label && html("span", { class: `badge ${state}` }, label), method.scope),
    );
    this.links.set(method, link);
    return link;
  }

  /** @param {Method | undefined} method the one that is open */
  mark(method) {
    this.current = method;
    this.fold.open = !this.narrow.matches;
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = method ? this.links.get(method) : this.overview;
    link?.setAttribute("aria-current", "true");
    if (link && method) scrollWithin(this.list, link);
  }

  /** @param {number} step */
  move(step) {
    const next = this.chosen[(this.current ? this.chosen.indexOf(this.current) : -1) + step];
    if (next) location.hash = linkTo(next);
  }
}
