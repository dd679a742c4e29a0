// Back and Forward return to a page as the reader left it. Each entry of the browser's history has
// a number, under which its page is kept, with what was opened, sorted and scrolled there. What
// should also outlast a reload is in the entry's own state.

const MAX_KEPT_VISITS = 30;

/** @typedef {{content: HTMLElement, focus?: Element | null, scrolls?: Scrolled[]}} Visit */
/** @typedef {[element: Element, left: number, top: number]} Scrolled */

/** @returns {Remembered} */
export function recalled() {
  return history.state ?? {};
}

/** @param {Remembered} fields */
export function remember(fields) {
  history.replaceState({ ...recalled(), ...fields }, "");
}

export class Visits {
  /** @param {HTMLElement} main */
  constructor(main) {
    this.main = main;
    /** @type {Map<number, Visit>} the oldest first */
    this.kept = new Map();
    /** @type {Visit | undefined} */
    this.shown = undefined;
    history.scrollRestoration = "manual";
    // Browsers limit how often the state may be replaced.
    let timer = 0;
    addEventListener("scroll", () => {
      clearTimeout(timer);
      timer = setTimeout(() => remember({ scroll: scrollY }), 400);
    });
  }

  /** Notes how the page that is shown was left, and returns the number of the entry arrived at. */
  arrive() {
    if (this.shown) {
      const panes = [document.documentElement, ...this.main.querySelectorAll(".source, figure")];
      this.shown.scrolls = panes.map((pane) => [pane, pane.scrollLeft, pane.scrollTop]);
      this.shown.focus = document.activeElement;
      this.shown = undefined;
    }
    const number = recalled().visit ?? Math.random();
    remember({ visit: number });
    return number;
  }

  /**
   * Returns whether that entry's page was still kept.
   * @param {number} number
   */
  resume(number) {
    const visit = this.kept.get(number);
    if (!visit) return false;
    this.shown = visit;
    this.main.replaceChildren(visit.content);
    for (const [pane, left, top] of visit.scrolls ?? []) pane.scrollTo(left, top);
    const focus = visit.focus?.isConnected ? visit.focus : this.main;
    if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
    return true;
  }

  /**
   * @param {number} number
   * @param {HTMLElement} content
   */
  show(number, content) {
    this.shown = { content };
    this.kept.set(number, this.shown);
    for (const old of [...this.kept.keys()].slice(0, -MAX_KEPT_VISITS)) this.kept.delete(old);
    this.main.replaceChildren(content);
  }
}
