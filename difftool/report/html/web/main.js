// The verdict, and the choice of page: #m3 is the third method, and #m3-f2 its second finding.
import { button, hit, html } from "./dom.js";
import { methodPage } from "./method.js";
import { overviewPage } from "./overview.js";
import { Sidebar } from "./sidebar.js";

function switchTheme() {
  const root = document.documentElement;
  const theme =
    root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = theme === "dark" ? "light" : "dark";
}

/** @param {PageData} page */
function verdictBanner(page) {
  const problemOf = (/** @type {string} */ problem) =>
    html(
      "div",
      { class: "problem" },
      problem.split("\n").map((line) => html("div", {}, line)),
    );
  return html(
    "header",
    { class: page.tone },
    html(
      "div",
      {},
      html("h1", {}, page.headline),
      page.lines.map((line) => html("p", {}, line)),
      page.problems.map(problemOf),
    ),
    button("Light / dark", switchTheme),
  );
}

/**
 * With no address to go by, an explanation or a report on one method opens at the first method.
 * A sampled run opens at where its time went.
 * @param {PageData} page
 */
function addressIn(page) {
  if (page.places) return location.hash.slice(1) || "all";
  const telling = page.methods.filter(
    ({ status, findings }) => status !== "identical" || findings.length,
  );
  const isAlone = telling.length === 1 && !page.notes.length;
  return location.hash.slice(1) || (isAlone || page.tone === "plain" ? "m1" : "all");
}

/**
 * @param {KeyboardEvent} event
 * @param {Sidebar} sidebar
 */
function onShortcut(event, sidebar) {
  if (event.ctrlKey || event.metaKey || event.altKey || hit(event, "input, select")) return;
  if (event.key === "j" || event.key === "k") sidebar.move(event.key === "j" ? 1 : -1);
  if (event.key === "/") {
    event.preventDefault();
    sidebar.search.select();
  }
}

function start() {
  /** @type {PageData} */
  const page = JSON.parse(document.getElementById("report")?.textContent ?? "");
  const main = html("main", { tabindex: -1 });
  const show = async () => {
    const address = addressIn(page);
    const wanted = Number(/^m(\d+)/.exec(address)?.[1] ?? 0) - 1;
    const index = wanted < page.methods.length ? wanted : -1;
    sidebar.mark(index);
    const content =
      index < 0
        ? overviewPage(page, sidebar.chosen, sidebar.filter.value)
        : await methodPage(page, index);
    if (address !== addressIn(page)) return;
    main.replaceChildren(content);
    main.scrollTop = 0;
    document.getElementById(address)?.focus();
    // Otherwise the keys would scroll nothing.
    if (document.activeElement === document.body) main.focus();
  };
  const sidebar = new Sidebar(page.methods, () => sidebar.current < 0 && show());
  sidebar.element.hidden = !page.methods.length;
  document.body.prepend(verdictBanner(page), sidebar.element, main);
  addEventListener("hashchange", show);
  addEventListener("keydown", (event) => onShortcut(event, sidebar));
  show();
}

// Hides the plain text, which stays where scripts are not allowed.
document.documentElement.classList.add("scripted");
start();
