// How methods and places are written.
import { html } from "./dom.js";

/** @param {{file?: string, line?: number}} place */
export function placeOf({ file = "", line }) {
  return line ? `${file}:${line}` : file;
}

/** @param {{file?: string, line?: number}} place */
export function placeWithoutFolder(place) {
  return placeOf(place).replace(/.*\//, "");
}

/**
 * "Mixer::mix", and faintly its parameters. A narrow column breaks it between those parts.
 * @param {Method} method
 */
export function methodTitle({ name, parameters, osr }) {
  const parts = name.replace(/^[^:]*\./, "").split(/(?=::)/);
  return [
    ...parts.flatMap((part) => [part, html("wbr")]),
    html("span", { class: "parameters" }, parameters, osr && " (OSR)"),
  ];
}

/** @param {Method} method */
export function packageOf({ name }) {
  return /^([^:]*)\./.exec(name)?.[1];
}
