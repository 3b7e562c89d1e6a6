// Getting a result out of the browser.

import { element } from "../common/dom.js";

const KEEP_MS = 60_000; // Safari reads the blob only after the user has confirmed the download.

/**
 * `NAME.fixed.EXT`, as the command has it.
 * @param {string} name
 * @param {string} suffix
 */
export function fixedName(name, suffix) {
  return name.replace(/(\.[^.]*)?$/, `.fixed${suffix}`);
}

/**
 * What to ask the server for. It has the usual result ready, while any other means reading the file again.
 * @param {Result} result
 */
export function wanted({ choices }) {
  return { only: choices.areUsual ? null : choices.ids };
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
