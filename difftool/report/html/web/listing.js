// One view as a table of instructions under its source, the two linked by hover and by focus.
import { button, hit, html, rove } from "./dom.js";
import { percent, shareBar } from "./heat.js";
import { lightLinked, sourcePanes } from "./source.js";
import { CHANGE_NAMES, cellOf, codeOf, meaningOf, SIDE_NAMES, sidesOf } from "./views.js";

export class Listing {
  /**
   * @param {CodeView} view
   * @param {Record<string, string | null>} meanings
   */
  constructor(view, meanings) {
    this.view = view;
    this.meanings = meanings;
    this.sides = sidesOf(view);
    /** The hottest instruction's share, or 0 if the code was not sampled. */
    this.most = view.rows.reduce(
      (most, row) => Math.max(most, row[2]?.[4] ?? 0, row[3]?.[4] ?? 0),
      0,
    );
    /** The columns of one side. */
    this.columns = this.most ? ["heat", "sign", "number", "text"] : ["sign", "number", "text"];
    this.labels = this.sides.map((side) => this.labelsByRow(side));
    /** @type {Map<number, HTMLElement>} the rows that are shown */
    this.shown = new Map();
    /** @type {Map<Fold, HTMLElement>} */
    this.closed = new Map();
    const body = html("tbody", {}, this.foldedRows());
    const headings = this.sides.map((side) =>
      html(
        "th",
        { colspan: this.columns.length },
        this.sides.length > 1 ? SIDE_NAMES[side] : "Instruction",
      ),
    );
    const widths = this.sides.flatMap(() =>
      this.columns.map((name) => html("col", { class: name })),
    );
    this.element = html(
      "div",
      { class: `listing${this.sides.length > 1 ? " compared" : ""}${this.most ? " sampled" : ""}` },
      sourcePanes(view),
      html(
        "table",
        { "aria-label": `Machine code of ${view.title}` },
        html("colgroup", {}, widths, html("col", { class: "meaning" })),
        html("thead", {}, html("tr", {}, headings, html("th", {}, "Meaning"))),
        body,
      ),
    );
    rove(body, "tr.instruction, button");
    for (const type of ["mouseover", "focusin"])
      this.element.addEventListener(type, (event) => lightLinked(view, this.element, event));
    body.addEventListener(
      "click",
      (event) => hit(event, ".jump") && this.follow(hit(event, ".jump")),
    );
    body.addEventListener("keydown", (event) => {
      if (event.key === "Enter")
        this.follow([...(hit(event, "tr")?.querySelectorAll(".jump") ?? [])].at(-1));
    });
  }

  /**
   * The blocks that need a label: those that are jumped to, start a loop or moved.
   * @param {SideIndex} side
   */
  labelsByRow(side) {
    const targets = new Set(this.view.rows.map((row) => cellOf(row, side)?.[2]));
    const blocks = codeOf(this.view, side).blocks;
    const labelled = blocks.filter(
      ([, title, , , moved], index) => title || moved || targets.has(index),
    );
    return new Map(labelled.map((block) => [block[2], block]));
  }

  foldedRows() {
    const folds = new Map(this.view.folds.map((fold) => [fold[0], fold]));
    const rows = [];
    for (let index = 0; index < this.view.rows.length; ) {
      const fold = folds.get(index);
      rows.push(this.labelRow(index), fold ? this.foldRow(fold) : this.instructionRow(index));
      index += fold ? fold[1] : 1;
    }
    return rows;
  }

  /** @param {number} index */
  labelRow(index) {
    const blocks = this.labels.map((labels) => labels.get(index));
    if (!blocks.some(Boolean)) return null;
    const cells = blocks.map((block, at) =>
      html(
        "td",
        { colspan: this.columns.length, "data-side": this.sides[at] },
        block && `${block[0]}: `,
        block?.[1] && html("b", {}, block[1]),
        block?.[4] && html("span", { class: "badge moved" }, "moved"),
      ),
    );
    return html("tr", { class: "label" }, cells, html("td"));
  }

  /** @param {Fold} fold */
  foldRow(fold) {
    const hidden = this.view.rows.slice(fold[0], fold[0] + fold[1]);
    const shares = this.sides.map((side) =>
      percent(hidden.reduce((sum, row) => sum + (cellOf(row, side)?.[4] ?? 0), 0)),
    );
    const share = shares.some(Boolean) && shares.map((one) => one || "0%").join(" before, now ");
    const opener = button(share ? `${fold[2]}: ${share}` : fold[2], () => this.reveal(fold[0]), {
      tabindex: -1,
    });
    const row = html(
      "tr",
      { class: "fold" },
      html("td", { colspan: this.columns.length * this.sides.length + 1 }, opener),
    );
    this.closed.set(fold, row);
    return row;
  }

  /** @param {number} index */
  instructionRow(index) {
    const row = /** @type {Row} */ (this.view.rows[index]);
    const meaning = meaningOf(this.meanings, (row[3] ?? row[2])?.[0] ?? "");
    const element = html(
      "tr",
      { class: `instruction ${CHANGE_NAMES[row[0]]}${row[1] ? " marked" : ""}`, tabindex: -1 },
      this.sides.flatMap((side) => this.cells(row, side)),
      html("td", { class: "meaning", title: meaning }, meaning),
    );
    this.shown.set(index, element);
    return element;
  }

  /**
   * @param {Row} row
   * @param {SideIndex} side
   */
  cells(row, side) {
    const cell = cellOf(row, side);
    if (!cell) return [html("td", { class: "absent", colspan: this.columns.length })];
    const [text, , target, line, heat = 0] = cell;
    const code = codeOf(this.view, side);
    const destination = code.blocks[target]?.[2];
    const link = line < 0 ? undefined : `${side}:${line}`;
    const [file, number] = code.lines[line] ?? [];
    const cells = [
      this.most > 0 && shareBar("td", heat, this.most),
      html("td", { class: "sign" }, this.sides.length > 1 && row[0]),
      html("td", { class: "number", title: file }, String(number ?? "")),
      html(
        "td",
        { class: "text", "data-line": link, title: meaningOf(this.meanings, text) },
        destination === undefined
          ? text
          : html("span", { class: "jump", "data-row": destination }, text),
      ),
    ];
    // A narrow screen sets the sides one under the other.
    for (const element of cells) if (element) element.dataset.side = String(side);
    return cells;
  }

  /**
   * Opens the fold that hides a row, if one does, and moves there.
   * @param {number} index
   */
  reveal(index) {
    for (const [fold, row] of this.closed) {
      const [first, count] = fold;
      if (index < first || index >= first + count) continue;
      for (let at = first; at < first + count; at++) {
        const label = at > first && this.labelRow(at);
        if (label) row.before(label);
        row.before(this.instructionRow(at));
      }
      row.remove();
      this.closed.delete(fold);
    }
    this.shown.get(index)?.focus();
  }

  /**
   * Moves to the first instruction of a line of the new side, and returns whether it has any.
   * @param {string | undefined} file
   * @param {number | undefined} number
   */
  revealLine(file, number) {
    const line = this.view.new.lines.findIndex((one) => one[0] === file && one[1] === number);
    const index = line < 0 ? -1 : this.view.rows.findIndex((row) => row[3]?.[3] === line);
    if (index >= 0) this.reveal(index);
    return index >= 0;
  }

  /** @param {Element | null | undefined} jump */
  follow(jump) {
    if (jump) this.reveal(Number(jump.getAttribute("data-row")));
  }
}
