// One method's page: its findings, each with its code, and the whole of its code in further tabs.
import { noteTabInAddress } from "./address.js";
import { inlineTree } from "./calls.js";
import { button, html, rove } from "./dom.js";
import { diffLines, findingCard, SEVERITIES } from "./findings.js";
import { graphs } from "./graph.js";
import { Listing } from "./listing.js";
import { methodTitle, packageOf } from "./names.js";
import { notesByTopic } from "./notes.js";
import { sidesOf, unpack } from "./views.js";

/** @typedef {{key: string, title: string, build: () => Child[]}} Tab */

const GUTTER_LEGEND =
  "− removed   + added   ! other operands   # another constant   ~ only other registers or order. " +
  "Point at an instruction or a Java line to see what belongs to it.";

/**
 * A tab's content is built when it is first chosen.
 * @param {Tab[]} tabs
 * @param {string | null | undefined} first
 */
function tabbed(tabs, first) {
  const panel = html("div", { role: "tabpanel" });
  /** @type {Map<Tab, HTMLElement>} */
  const built = new Map();
  const show = (/** @type {string | null | undefined} */ key) => {
    const chosen = tabs.find((tab) => tab.key === key) ?? tabs[0];
    if (!chosen) return;
    for (const [index, tab] of buttons.entries()) {
      tab.setAttribute("aria-selected", String(tabs[index] === chosen));
      tab.tabIndex = tabs[index] === chosen ? 0 : -1;
    }
    const content = built.get(chosen) ?? html("div", {}, chosen.build());
    built.set(chosen, content);
    if (panel.firstChild !== content) panel.replaceChildren(content);
  };
  const choose = (/** @type {string} */ key) => {
    show(key);
    noteTabInAddress(key);
  };
  const buttons = tabs.map(({ key, title }) => {
    const tab = button(title, () => choose(key), { role: "tab" });
    tab.addEventListener("focus", () => choose(key));
    return tab;
  });
  const list = html("div", { role: "tablist", hidden: tabs.length < 2 }, buttons);
  rove(list, "button", ["ArrowLeft", "ArrowRight"]);
  show(first);
  return { element: html("section", {}, list, panel), choose };
}

class MethodView {
  /**
   * @param {PageData} page
   * @param {Method} method
   * @param {Detail} detail
   * @param {Destination} destination
   */
  constructor(page, method, detail, destination) {
    this.page = page;
    this.method = method;
    this.detail = detail;
    this.wanted = destination.finding;
    /** @type {Listing[]} of the bodies, once their tab has been built */
    this.listings = [];
    /** @type {Tab[]} */
    const tabs = [];
    if (method.findings.length)
      tabs.push({ key: "findings", title: "Findings", build: () => this.findings() });
    if (detail.bodies.length || method.code.length)
      tabs.push({ key: "code", title: "All code", build: () => this.wholeCode() });
    const [body] = detail.bodies;
    if (body) {
      const tree = () => inlineTree(detail.inlining, sidesOf(body).length > 1);
      tabs.push(
        { key: "flow", title: "Control flow", build: () => this.controlFlow() },
        { key: "inlining", title: "Inline tree", build: tree },
      );
    }
    this.tabs = tabbed(tabs, destination.tab);
  }

  /** @param {CodeView} view */
  listingOf(view) {
    return new Listing(view, this.page.meanings[view.arch] ?? {});
  }

  /** @param {CodeView | undefined} view */
  legendFor(view) {
    if (this.page.tallies || !view) return null;
    const text = sidesOf(view).length > 1 ? GUTTER_LEGEND : "The old side has no such code.";
    return html("p", { class: "hint legend" }, text);
  }

  /** @param {CodeView} body */
  titleOf(body) {
    return this.detail.bodies.length > 1 && html("h4", {}, `In ${body.title}`);
  }

  /**
   * A finding that has no place in the code, as that the code grew, is shown with all of it.
   * @param {Finding} finding
   */
  evidence(finding) {
    const own = this.detail.findings[this.method.findings.indexOf(finding)];
    const plain = !own && diffLines(finding.code);
    const view = own ?? this.detail.bodies[0];
    if (!plain && !view) return html("p", { class: "hint evidence" }, "It has no code to show.");
    const title = html("summary", {}, "Machine code", !plain && `: ${view?.title}`);
    const evidence = html("details", { class: "evidence" }, title);
    const build = () => {
      if (evidence.childElementCount > 1) return;
      const code = plain || (view && this.listingOf(view).element);
      evidence.append(html("div", {}, code, !plain && this.legendFor(view)));
    };
    evidence.addEventListener("toggle", build);
    evidence.open = finding === (this.wanted ?? this.ranked()[0]);
    if (evidence.open) build();
    return evidence;
  }

  ranked() {
    const gravity = (/** @type {Finding} */ { severity }) => SEVERITIES.indexOf(severity);
    return [...this.method.findings].sort((a, b) => gravity(a) - gravity(b) || a.group - b.group);
  }

  findings() {
    return this.ranked().map((finding) => {
      const card = findingCard(this.page, { method: this.method, finding }, false);
      card.classList.toggle("wanted", finding === this.wanted);
      card.append(this.evidence(finding));
      return card;
    });
  }

  wholeCode() {
    this.listings = this.detail.bodies.map((body) => this.listingOf(body));
    return [
      ...this.listings.flatMap(({ view, element }) => [this.titleOf(view), element]),
      diffLines(this.method.code),
      this.legendFor(this.detail.bodies[0]),
    ];
  }

  controlFlow() {
    return this.detail.bodies.flatMap((body, index) => [
      this.titleOf(body),
      graphs(body, (row) => {
        this.tabs.choose("code");
        this.listings[index]?.reveal(row);
      }),
    ]);
  }

  /** @param {Note} note */
  showLine({ file, line }) {
    this.tabs.choose("code");
    if (!this.listings.some((listing) => listing.revealLine(file, line)))
      this.tabs.element.scrollIntoView();
  }
}

/**
 * @param {PageData} page
 * @param {Method} method
 * @param {Destination} destination
 * @param {Note[]} found by the search
 */
export async function methodPage(page, method, destination, found) {
  const unpacked = await unpack(page.methods.indexOf(method)).catch(() => null);
  const detail = unpacked ?? { findings: [], bodies: [], inlining: [] };
  const view = new MethodView(page, method, detail, destination);
  const where = [packageOf(method), method.scope].filter(Boolean).join(" · ");
  const apology = "This browser could not unpack the machine code. Try a newer one.";
  return html(
    "div",
    { class: "method" },
    html("h2", { title: method.name + method.descriptor }, methodTitle(method)),
    html("p", { class: "hint" }, where),
    method.summary && html("p", {}, method.summary),
    !unpacked && html("p", { class: "problem" }, apology),
    notesByTopic(method, found, (note) => view.showLine(note)),
    view.tabs.element,
  );
}
