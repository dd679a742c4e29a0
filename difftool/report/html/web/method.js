// One method's page: its findings, and then its code in tabs.
import { button, html, rove } from "./dom.js";
import { diffLines, findingCard, placeOf, shortName } from "./findings.js";
import { graphs } from "./graph.js";
import { Listing } from "./listing.js";
import { unpack } from "./views.js";

/** @typedef {{title: string, build: () => Child[]}} Tab */

const GUTTER_LEGEND =
  "− removed   + added   ! other operands   # another constant   ~ only other registers or order. " +
  "Point at an instruction or a Java line to see what belongs to it.";

/**
 * A tab's content is built when it is first chosen.
 * @param {Tab[]} tabs
 */
function tabbed(tabs) {
  const panel = html("div", { role: "tabpanel" });
  /** @type {HTMLElement[]} */
  const built = [];
  const choose = (/** @type {number} */ chosen) => {
    for (const [index, tab] of buttons.entries())
      tab.setAttribute("aria-selected", String(index === chosen));
    built[chosen] ??= html("div", {}, tabs[chosen]?.build());
    if (panel.firstChild !== built[chosen]) panel.replaceChildren(built[chosen]);
  };
  const buttons = tabs.map(({ title }, index) => {
    const tab = button(title, () => choose(index), { role: "tab", tabindex: -1 });
    tab.addEventListener("focus", () => choose(index));
    return tab;
  });
  const list = html("div", { role: "tablist" }, buttons);
  rove(list, "button", ["ArrowLeft", "ArrowRight"]);
  choose(0);
  return { element: html("section", {}, list, panel), choose };
}

/**
 * @param {PageData} page
 * @param {Method} method
 * @param {Detail} detail
 */
function codeTabs(page, method, detail) {
  const listingOf = (/** @type {CodeView} */ view) =>
    new Listing(view, page.meanings[view.arch] ?? {});
  const legend = () => page.tone !== "plain" && html("p", { class: "hint legend" }, GUTTER_LEGEND);
  const titleOf = (/** @type {CodeView} */ body) =>
    detail.bodies.length > 1 && html("h4", {}, `In ${body.title}`);
  /** @type {Listing[]} */
  let listings = [];
  const evidence = () =>
    method.findings.flatMap((finding, index) => {
      const view = detail.findings[index];
      const code = view ? listingOf(view).element : diffLines(finding.code);
      return code ? [html("h4", {}, `${placeOf(finding)} · ${finding.rule}`), code] : [];
    });
  const wholeCode = () => {
    listings = detail.bodies.map(listingOf);
    return [
      ...listings.flatMap(({ view, element }) => [titleOf(view), element]),
      diffLines(method.code),
      legend(),
    ];
  };
  const controlFlow = () =>
    detail.bodies.flatMap((body, index) => [
      titleOf(body),
      graphs(body, (row) => {
        choose(tabs.findIndex((tab) => tab.build === wholeCode));
        listings[index]?.reveal(row);
      }),
    ]);
  const inlineTree = () => [
    diffLines(detail.inlining, Boolean(detail.bodies[0]?.old.blocks.length)) ||
      html("p", { class: "hint" }, "It calls nothing, or there is no compile log."),
  ];

  /** @type {Tab[]} */
  const tabs = [];
  if (detail.findings.some(Boolean) || method.findings.some(({ code }) => code.length)) {
    tabs.push({ title: "Evidence", build: () => [...evidence(), legend()] });
  }
  if (detail.bodies.length || method.code.length)
    tabs.push({ title: "All code", build: wholeCode });
  if (detail.bodies.length) {
    tabs.push(
      { title: "Control flow", build: controlFlow },
      { title: "Inline tree", build: inlineTree },
    );
  }
  const { element, choose } = tabbed(tabs);
  return tabs.length > 0 && element;
}

/**
 * @param {PageData} page
 * @param {number} index
 */
export async function methodPage(page, index) {
  const method = /** @type {Method} */ (page.methods[index]);
  const code = await unpack(index).then(
    (detail) => codeTabs(page, method, detail),
    () =>
      html(
        "p",
        { class: "problem" },
        "This browser could not unpack the machine code. Try a newer one.",
      ),
  );
  const name = shortName(method);
  return html(
    "div",
    { class: "method" },
    html(
      "h2",
      {},
      name,
      html("small", {}, [method.name.replace(name, ""), method.scope].filter(Boolean).join(" · ")),
    ),
    method.summary && html("p", {}, method.summary),
    method.findings.map((_, at) => findingCard(page, index, at, false)),
    method.notes.length > 0 &&
      html(
        "ul",
        { class: "notes" },
        method.notes.map((note) => html("li", {}, note)),
      ),
    code,
  );
}
