// Reads the code views.

/** @type {Record<Change, string>} */
export const CHANGE_NAMES = {
  " ": "same",
  "~": "register",
  "#": "constant",
  "!": "operands",
  "-": "removed",
  "+": "added",
};

export const SIDE_NAMES = /** @type {const} */ (["Before", "After"]);

/**
 * Each method's code is unpacked only when it is opened, which is why a large report opens fast.
 * @param {number} index of the method
 * @returns {Promise<Detail>}
 */
export async function unpack(index) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  const packed = document.getElementById(`code${index}`)?.textContent;
  if (!packed) return { findings: [], bodies: [], inlining: [] };
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

/**
 * @param {CodeView} view
 * @returns {SideIndex[]}
 */
export function sidesOf(view) {
  return view.old.blocks.length ? [0, 1] : [1];
}

/**
 * @param {CodeView} view
 * @param {SideIndex} side
 */
export function codeOf(view, side) {
  return side ? view.new : view.old;
}

/**
 * @param {Row} row
 * @param {SideIndex} side
 */
export function cellOf(row, side) {
  return side ? row[3] : row[2];
}

/**
 * What the canonical form's own names stand for. They say more than the mnemonic does.
 * @type {[RegExp, string][]}
 */
const GLOSSARY = [
  [/trap\(range_check\)/, "bounds check"],
  [/trap\(null_check\)/, "null check"],
  [/trap\((class_check|bimorphic)/, "type check"],
  [/trap\(/, "way back to the interpreter"],
  [/\bnew_(instance|array)/, "slow path of an allocation"],
  [/ \*?method\(/, "not inlined"],
  [/ \*?virtual\(/, "virtual call"],
  [/safepoint|polling_page/, "safepoint poll"],
  [/card_table/, "the collector's write barrier"],
  [/\bguard\b|entry_barrier/, "the JVM's check on entry"],
  [/\bslot\d/, "on the stack"],
  [/\bthread\.f\d/, "the JVM's bookkeeping"],
];

/**
 * @param {Record<string, string | null>} meanings
 * @param {string} instruction
 */
export function meaningOf(meanings, instruction) {
  const mnemonic = [instruction.split(" ", 2).join(" "), ...instruction.split(" ", 1)].find(
    (start) => Object.hasOwn(meanings, start),
  );
  const meaning =
    (mnemonic && meanings[mnemonic]) || "an instruction that jitgate has no words for";
  const purpose = GLOSSARY.find(([pattern]) => pattern.test(instruction))?.[1];
  return purpose ? `${purpose}: ${meaning}` : meaning;
}
