// The selection or the cursor, as a place for a better word. Nothing here changes the document.

import { Locator } from "./locate.js";
import { canTrack, isReadOnly } from "./word.js";
import { undeletedText } from "./xml.js";

/** @import { OpenDocument } from "./word.js" */
/** @typedef {keyof typeof import("../common/words/en.js").en.obstacles} Obstacle */

/**
 * @typedef {object} Target
 * @property {Word.Range} range The words to replace, or the point to insert at.
 * @property {Word.Paragraph} paragraph
 * @property {string} before The paragraph's text as the present view shows it, in three parts.
 * @property {string} old
 * @property {string} after
 */
/** @typedef {{text: string, target: Target} | {text: string, obstacle: Obstacle}} Spot */

// What a double or a triple click takes along: blanks, and the marks of paragraphs, cells and comments.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that Word uses.
const BLANK = /[\s\x05\x07]/g;
const UNSEEN = /[\p{Cc}\u00ad\ufffc]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: all of Word's marks, but for its two special hyphens.
const MARKS = /[\x00-\x1d\ufffc]/;
// Word's text does not show most of these, but deleting the range would delete them.
const OBJECTS =
  "body p :is(drawing, pict, object, oMath, sym, ruby, fldChar, fldSimple, hyperlink, sdt, " +
  "footnoteReference, endnoteReference, r > rPr > vanish)";

/**
 * `text` is what is selected, without the blanks around it.
 * @param {OpenDocument} word
 * @returns {Promise<Spot>}
 */
export async function readSpot(word) {
  const selection = word.selection();
  const selected = await word.text(selection);
  const spaced = selected.replace(BLANK, " ");
  const text = tidied(selected);
  if (!canTrack()) return { text, obstacle: "old_word" };
  if (isReadOnly()) return { text, obstacle: "read_only" };
  // Word tracks nothing in a comment, for one.
  if ((await word.relation(word.body(), selection)) === "Unrelated") return { text, obstacle: "elsewhere" };
  const start = Math.max(spaced.search(/\S/), 0);
  const target = await targetIn(
    word,
    selection,
    selected.slice(0, start),
    selected.slice(start, spaced.trimEnd().length),
  );
  if (!target) return { text, obstacle: "not_words" };
  return { text: target.old && tidied(await undeletedText(word, target.range)), target };
}

/** @param {string} text */
function tidied(text) {
  return text.replace(BLANK, " ").replaceAll("\x1e", "-").replace(UNSEEN, "").trim();
}

/**
 * `null` unless the selection holds nothing but plain text of one paragraph.
 * @param {OpenDocument} word
 * @param {Word.Range} selection
 * @param {string} blanks Those that are selected before the words.
 * @param {string} old
 * @returns {Promise<Target | null>}
 */
async function targetIn(word, selection, blanks, old) {
  if (MARKS.test(old)) return null;
  const paragraph = word.firstParagraph(selection);
  const [whole, unselected, hasObjects] = await Promise.all([
    word.text(paragraph),
    word.text(word.upTo(paragraph, selection, "Start")),
    holdsObjects(word, selection),
  ]);
  const before = unselected + blanks;
  if (hasObjects || !whole.startsWith(before + old)) return null;
  const locator = new Locator(word, [{ story: "body", text: whole }], () => paragraph);
  const range = await (old ? locator.holding(0, [...before].length, old) : word.start(selection));
  return range && { range, paragraph, before, old, after: whole.slice(before.length + old.length) };
}

/** @param {OpenDocument} word @param {Word.Range} range */
async function holdsObjects(word, range) {
  // Word for Windows throws when asked for the XML of an empty range.
  return !(await word.isEmpty(range)) && Boolean((await word.xml(range)).querySelector(OBJECTS));
}
