// The verdict, and under it the page that the address asks for.
import { destinationIn, numberNamesakes } from "./address.js";
import { hit, html, prose } from "./dom.js";
import { methodPage } from "./method.js";
import { overviewPage } from "./overview.js";
import { Sidebar } from "./sidebar.js";
import { restoreTheme, themeButton } from "./theme.js";
import { recalled, remember, Visits } from "./visits.js";

/** @param {PageData} page */
function verdictBanner(page) {
  // After its first line, a problem quotes what a workload printed.
  const problemOf = (/** @type {string} */ problem) =>
    html(
      "div",
      { class: "problem" },
      problem.split("\n").map((line, index) => html("div", {}, index ? line : prose(line))),
    );
  // A long list must not push the ranking off the screen.
  const problems = page.problems.map(problemOf);
  const rest = problems.length > 3 ? problems.splice(2) : [];
  const more = html("details", {}, html("summary", {}, `and ${rest.length} more`), rest);
  return html(
    "header",
    { class: page.tone },
    html(
      "div",
      {},
      html("h1", {}, page.headline),
      page.lines.map((line) => html("p", {}, prose(line))),
      html("div", { class: "problems" }, problems, rest.length > 0 && more),
    ),
    themeButton(),
  );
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

/**
 * A page opens at the verdict, unless the link is to a finding or the reader has been there.
 * @param {HTMLElement} main
 */
function scrollToStart(main) {
  const wanted = main.querySelector(".wanted");
  const target = wanted instanceof HTMLElement ? wanted : main;
  // Without the focus, the keys would scroll nothing.
  if (wanted || !document.activeElement?.closest(".methods")) target.focus({ preventScroll: true });
  const { scroll } = recalled();
  if (scroll === undefined && wanted) {
    (wanted.previousElementSibling ? wanted : main).scrollIntoView();
  } else {
    scrollTo(0, scroll ?? 0);
  }
}

function start() {
  /** @type {PageData} */
  const page = JSON.parse(document.getElementById("report")?.textContent ?? "");
  numberNamesakes(page.methods);
  const main = html("main", { tabindex: -1 });
  const visits = new Visits(main);
  const rememberSearch = () =>
    remember({ search: sidebar.search.value, tag: sidebar.filter.value });
  const sidebar = new Sidebar(page.methods, () => {
    rememberSearch();
    if (!sidebar.current) visits.show(visits.arrive(), overviewPage(page, sidebar));
  });

  const show = async () => {
    const visit = visits.arrive();
    // A new entry of the history keeps the search, and an old one has its own.
    const { search = sidebar.search.value, tag = sidebar.filter.value } = recalled();
    sidebar.restore(search, tag);
    rememberSearch();
    const destination = destinationIn(page);
    const { method, apology } = destination;
    sidebar.mark(method);
    if (visits.resume(visit)) return;
    const content = method
      ? await methodPage(page, method, destination, sidebar.query.notesOf(method))
      : overviewPage(page, sidebar);
    if (visit !== recalled().visit) return;
    if (apology) content.prepend(html("p", { class: "problem", role: "alert" }, apology));
    visits.show(visit, content);
    scrollToStart(main);
  };
  document.body.prepend(verdictBanner(page), sidebar.element, main);
  addEventListener("popstate", show);
  addEventListener("keydown", (event) => onShortcut(event, sidebar));
  show();
}

// Hides the plain text, which stays where scripts are not allowed.
document.documentElement.classList.add("scripted");
restoreTheme();
start();
