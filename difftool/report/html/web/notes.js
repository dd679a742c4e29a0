// A method's notes: in an explanation, what the JIT did, by topic.
import { button, html, prose } from "./dom.js";
import { placeWithoutFolder } from "./names.js";

/**
 * @param {Method} method
 * @param {Note[]} found by the search
 * @param {(note: Note) => void} showCode
 */
export function notesByTopic(method, found, showCode) {
  const FEW = 8;
  /** @type {Map<string | undefined, Note[]>} */
  const topics = new Map(method.notes.map(({ topic }) => [topic, []]));
  for (const note of method.notes) topics.get(note.topic)?.push(note);
  const itemOf = (/** @type {Note} */ note) =>
    html(
      "li",
      { class: found.includes(note) && "found", style: `--depth: ${note.depth ?? 0}` },
      note.line
        ? button(placeWithoutFolder(note), () => showCode(note), { title: "Show its code" })
        : null,
      prose(note.text),
    );
  return [...topics].map(([topic, notes]) => {
    const list = html("ul", { class: "notes" }, notes.map(itemOf));
    if (!topic) return list;
    const open = notes.length <= FEW || notes.some((note) => found.includes(note));
    const title = html("summary", {}, topic, notes.length > FEW && ` (${notes.length})`);
    return html("details", { class: "topic", open }, title, list);
  });
}
