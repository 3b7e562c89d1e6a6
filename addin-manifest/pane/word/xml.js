// Reads the XML that Word gives for a range or a paragraph. Unlike their text, it is the same in every view.

import { plain } from "./plain.js";

/** @import { OpenDocument, Stretch } from "./word.js" */
/** @typedef {{text: string, inserted: boolean, deleted: boolean, hidden: boolean}} Character */

/** @type {Record<string, string>} As the server spells them. */
const ELEMENTS = { tab: "\t", br: "\v", cr: "\v", softHyphen: "\u00ad", noBreakHyphen: "\u2011" };

/** @param {Document} xml @returns {Character[]} */
export function charactersIn(xml) {
  const parts = [...xml.querySelectorAll("body r > *")].filter((part) => !part.closest("txbxContent"));
  return parts.flatMap((part) => {
    const [inserted, deleted] = ["ins, moveTo", "del, moveFrom"].map((revision) => Boolean(part.closest(revision)));
    const hidden = Boolean(part.parentElement?.querySelector(":scope > rPr > vanish"));
    return [...textOf(part)].map((text) => ({ text, inserted, deleted, hidden }));
  });
}

/**
 * The text as it is with every tracked change accepted, with every one rejected, and with all of them showing.
 * @param {OpenDocument} word
 * @param {Stretch} stretch
 */
export async function versions(word, stretch) {
  const visible = charactersIn(await word.xml(stretch)).filter(({ hidden }) => !hidden);
  const joined = (/** @type {Character[]} */ characters) => characters.map(({ text }) => text).join("");
  return {
    accepted: joined(visible.filter(({ deleted }) => !deleted)),
    rejected: joined(visible.filter(({ inserted }) => !inserted)),
    marked: joined(visible),
  };
}

/**
 * A range's text without its tracked deletions, which Word includes in the view All Markup.
 * @param {OpenDocument} word
 * @param {Word.Range} range
 */
export async function undeletedText(word, range) {
  const text = await word.text(range);
  if (!plain(text)) return text; // Word for Windows throws when asked for the XML of an empty range.
  const { accepted, marked } = await versions(word, range);
  return accepted !== marked && plain(text) === plain(marked) ? accepted : text;
}

/** @param {Element} part Of a run. */
function textOf(part) {
  if (part.localName === "t" || part.localName === "delText") return part.textContent;
  if (part.getAttribute("w:type") === "page") return "\f";
  return ELEMENTS[part.localName] ?? "";
}
