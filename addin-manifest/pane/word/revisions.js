// Looks for tracked changes in Word's XML. Word's own list of them can throw or hang.

import { canTrack, withDocument } from "./word.js";

/** @import { OpenDocument, Stretch } from "./word.js" */

const REVISION = /<w:(?:ins|del|moveFrom|moveTo|cellIns|cellDel|\w+Change)\s/;
const SELECTORS = { mark: "body p > pPr > rPr > del", text: "body del > r", layout: "body p > pPr > pPrChange" };

/** @typedef {keyof typeof SELECTORS} Kind A deleted paragraph mark, deleted text, or changed indents and spacing. */

/** @param {OpenDocument} word @param {Stretch} stretch @param {Kind} kind */
export async function countRevisions(word, stretch, kind) {
  const found = await word.elements(stretch, SELECTORS[kind]);
  // Word may add deleted text to a run that was deleted before, so it is the characters that count.
  const size = (/** @type {Element} */ run) =>
    [...run.children].reduce((sum, part) => sum + (part.textContent?.length || 1), 0);
  return kind === "text" ? found.reduce((sum, run) => sum + size(run), 0) : found.length;
}

export function hasRevisions() {
  return withDocument(async (word) => {
    try {
      return REVISION.test(await word.ooxml(word.body()));
    } catch {
      // Word cannot give the XML of some documents, such as those with many pictures.
      if (!canTrack()) return false;
      const { original, current } = await word.versions(word.body());
      return original !== current;
    }
  });
}
