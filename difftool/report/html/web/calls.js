// The inline tree. In a comparison a colour says whether a call got cheaper or costlier, and not
// which side has it: a call that is no longer made is good news, and a new inlined one is no news.
import { html } from "./dom.js";

/**
 * @typedef {object} Call
 * @property {CallLine} [before]
 * @property {CallLine} [after]
 * @property {Call[]} callees
 * @property {boolean} [hasNews] in it or below it
 */

/** @param {CallLine[]} lines */
function callTree(lines) {
  /** @type {Call[]} */
  const roots = [];
  /** @type {Call[]} from a root to the last call */
  const path = [];
  for (const line of lines) {
    const last = path.at(-1);
    if (line.replaces && last) {
      last.after = line;
    } else {
      path.length = Math.min(path.length, Math.floor(line.text.search(/\S|$/) / 2));
      /** @type {Call} */
      const call = { callees: [] };
      if (line.kind !== "+") call.before = line;
      if (line.kind !== "-") call.after = line;
      (path.at(-1)?.callees ?? roots).push(call);
      path.push(call);
    }
    if (line.kind !== " ") for (const call of path) call.hasNews = true;
  }
  return roots;
}

/** @param {CallLine | undefined} line */
function outcomeOf(line) {
  return line?.callee ? line.text.trim().slice(line.callee.length).trim() : "";
}

/**
 * The calls that remain in the machine code, at a call or inside what it inlines.
 * @param {Call} call
 * @param {"before" | "after"} side
 * @returns {number}
 */
function callsMade(call, side) {
  const own = Number(call[side]?.fate === "called");
  return call.callees.reduce((sum, callee) => sum + callsMade(callee, side), own);
}

/**
 * The badge's words and tone, or nothing if the call is as it was.
 * @param {Call} call
 * @param {Call | undefined} caller
 * @returns {[string, string] | undefined}
 */
function newsOf({ before, after }, caller) {
  if (before === after) return undefined;
  // What a callee calls only comes into sight, or goes out of it, as the callee is inlined or not.
  if (caller && caller.before !== caller.after) return undefined;
  if (!before) return after?.fate === "called" ? ["new call", "regression"] : ["new", ""];
  if (!after) return before.fate === "called" ? ["call gone", "improvement"] : ["gone", ""];
  if (before.fate === "unreached") return ["now runs", ""];
  if (after.fate === "unreached") return ["no longer runs", ""];
  if (before.fate === "intrinsic") return ["no longer an intrinsic", "regression"];
  if (after.fate === "intrinsic") return ["now an intrinsic", "improvement"];
  return after.fate === "called"
    ? ["no longer inlined", "regression"]
    : ["now inlined", "improvement"];
}

/**
 * @param {Call} call
 * @param {Call | undefined} caller
 * @param {boolean} isCompared
 * @returns {HTMLElement}
 */
function callItem(call, caller, isCompared) {
  const { before, after, callees } = call;
  const line = /** @type {CallLine} */ (after ?? before);
  const news = isCompared ? newsOf(call, caller) : undefined;
  const made = after?.fate === "called" ? 0 : callsMade(call, "after");
  const row = [
    html("i", {}, String(line.line ?? "")),
    news && html("span", { class: `badge ${news[1]}` }, news[0]),
    html("b", {}, line.callee ?? line.text.trim()),
    html("span", { class: `outcome ${line.fate}` }, `${after ? " " : " was: "}${outcomeOf(line)}`),
    before && after && before !== after && html("small", {}, ` was: ${outcomeOf(before)}`),
    made > 0 && html("small", {}, ` · ${made} call${made > 1 ? "s remain" : " remains"} inside`),
  ];
  const attributes = { class: ["call", news?.[1], !after && "gone"].filter(Boolean).join(" ") };
  if (!callees.length) return html("li", {}, html("div", attributes, row));

  // A comparison opens the way to each change, and no further.
  const open = isCompared ? before === after && call.hasNews : made > 0;
  const items = callees.map((callee) => callItem(callee, call, isCompared));
  return html(
    "li",
    {},
    html("details", { open }, html("summary", attributes, row), html("ul", {}, items)),
  );
}

/**
 * @param {CallLine[]} lines
 * @param {boolean} isCompared
 */
export function inlineTree(lines, isCompared) {
  if (!lines.length)
    return [html("p", { class: "hint" }, "It calls nothing, or there is no compile log.")];
  const items = callTree(lines).map((call) => callItem(call, undefined, isCompared));
  const hasNews = lines.some(({ kind }) => kind !== " ");
  const legend = hasNews
    ? "Red got costlier and green cheaper. What is struck out is only in the old code. "
    : "The same calls are inlined as before. ";
  return [
    html("p", { class: "hint" }, isCompared && legend, "A number is the line in the caller."),
    html("ul", { class: "calls" }, items),
  ];
}
