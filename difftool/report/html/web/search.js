// What the search and the filter let through.
import { placeOf } from "./names.js";

/**
 * Java, HotSpot and Javadoc each join a class to its members in their own way.
 * @param {string} text
 */
function searchable(text) {
  return text.toLowerCase().replace(/::|[$#/]/g, ".");
}

/** @type {WeakMap<Method | Finding | Note, string>} each is worked out when it is first searched */
const searchTexts = new WeakMap();

/**
 * @param {Method | Finding | Note} item
 * @param {() => (string | false | undefined)[]} parts
 */
function searchTextOf(item, parts) {
  const text = searchTexts.get(item) ?? searchable(parts().filter(Boolean).join("\n"));
  searchTexts.set(item, text);
  return text;
}

/**
 * Each word must be in the method's name or case, or all the others in one finding or note. So
 * "not vectorized" does not find a vectorized loop beside a call that is not inlined.
 */
export class Query {
  /**
   * @param {string} text
   * @param {string} tag a severity, a rule, a method's status, or "" for all
   */
  constructor(text, tag) {
    // Reports write a callee as "Math.abs()", whatever its parameters.
    this.words = searchable(text).replaceAll("()", "(").split(/\s+/).filter(Boolean);
    this.tag = tag;
  }

  /** @param {Method} method */
  wordsBeyondName(method) {
    if (!this.words.length) return this.words;
    const { name, parameters, descriptor, scope, osr } = method;
    const text = searchTextOf(method, () => [
      name + parameters,
      name + parameters.replaceAll(", ", ","),
      name + descriptor,
      scope,
      osr && "OSR",
    ]);
    return this.words.filter((word) => !text.includes(word));
  }

  /** @param {Method} method */
  findingsOf(method) {
    const words = this.wordsBeyondName(method);
    return method.findings.filter((finding) => {
      const { severity, rule, message, causes } = finding;
      if (this.tag && ![severity, rule, method.status].includes(this.tag)) return false;
      const parts = () => [rule, message, placeOf(finding), ...causes];
      return words.every((word) => searchTextOf(finding, parts).includes(word));
    });
  }

  /**
   * Those that the method was found by: none, if its name was enough.
   * @param {Method} method
   */
  notesOf(method) {
    const words = this.wordsBeyondName(method);
    if (!words.length) return [];
    return method.notes.filter((note) => {
      const parts = () => [note.text, placeOf(note)];
      return words.every((word) => searchTextOf(note, parts).includes(word));
    });
  }

  /** @param {Method} method */
  takes(method) {
    if (this.findingsOf(method).length) return true;
    if (this.tag && this.tag !== method.status) return false;
    return !this.wordsBeyondName(method).length || this.notesOf(method).length > 0;
  }
}
