// What Word does to its document, with each of its faults behind a switch.

import { importedParagraphs } from "./importing.js";
import { copySettings, Layouts } from "./layout.js";
import { partOf } from "./markup.js";
import { resolveAll } from "./resolving.js";
import { charactersOf, Story } from "./story.js";

/** @import { Package } from "./package.js" */
/** @import { Character, Span } from "./story.js" */

/** @type {Record<string, string>} */
const CODES = { "^p": "\r", "^l": "\v", "^m": "\f", "^t": "\t", "^s": "\u00a0", "^-": "\x1f", "^~": "\x1e", "^^": "^" };

/** @param {string} code */
export function officeError(code) {
  return Object.assign(new Error(code), { name: "RichApi.Error", code });
}

export class Editor {
  /** @type {Span | null} `null` when the cursor is outside the main text. */
  selection;
  writes = 0;

  /** @param {Package} docx @param {Setup} setup */
  constructor(docx, setup) {
    this.docx = docx;
    this.setup = setup;
    this.story = new Story(docx.body);
    this.layouts = new Layouts(docx.parse("word/styles.xml"));
    this.tracking = setup.tracking ?? "Off";
    this.selection = { from: this.story.paragraphs[0].head, to: this.story.paragraphs[0].head };
  }

  get paragraphs() {
    const { paragraphs } = this.story;
    return this.setup.countsJoinedAsOne ? paragraphs.filter((_, at) => !paragraphs[at - 1]?.mark.deleted) : paragraphs;
  }

  /** @param {Span} span As it shows in the current view. */
  text(span) {
    const text = this.#shown(span)
      .map((each) => each.text)
      .join("");
    return this.setup.noBreakSpaceIsSpace ? text.replaceAll("\u00a0", " ") : text;
  }

  /** @param {Span} span */
  #shown(span) {
    const { showsDeletions, showsHiddenText } = this.setup;
    return charactersOf(span).filter(({ text, deleted, hidden }) => {
      if (!text || (hidden && !showsHiddenText)) return false;
      return !deleted || showsDeletions || text === "\r";
    });
  }

  /**
   * Finds single characters only: Word cannot be relied on for more, where tracked deletions may lie between.
   * @param {Span} span
   * @param {string} code
   * @returns {Span[]}
   */
  search(span, code) {
    const wanted = CODES[code] ?? code;
    if ([...wanted].length !== 1 || code === "^") throw officeError("SearchStringInvalidOrTooLong");
    if (
      (code === "^p" && this.setup.markSearchFails) ||
      (code === "^l" && this.setup.lineBreakSearchFails) ||
      code === "\v"
    )
      return [];
    const alike = wanted === " " && this.setup.noBreakSpaceIsSpace ? [" ", "\u00a0", "\u3000"] : [wanted];
    return this.#shown(span)
      .filter(({ text }) => alike.includes(text))
      .map((to) => ({ from: to.previous, to }));
  }

  /** @param {Span} span */
  ooxml(span) {
    const characters = charactersOf(span);
    if (!characters.length) throw officeError("GeneralException");
    const elements = characters.map(({ paragraph }) => paragraph.element);
    const blocks = [...new Set(elements.map((each) => (this.setup.cellGivesItsRow && each.closest("tr")) || each))];
    const inPart = blocks.length === 1 && blocks[0] === elements[0] && span.to !== span.to.paragraph.mark;
    return this.docx.excerpt(inPart ? [partOf(blocks[0], characters)] : blocks);
  }

  /** @param {"Off" | "TrackAll" | "TrackMineOnly"} mode */
  setTracking(mode) {
    const { trackingLocked, trackingStaysOn, trackingIgnored, readOnly } = this.setup;
    if (trackingLocked || readOnly || (trackingStaysOn && mode !== "TrackAll")) throw officeError("AccessDenied");
    if (!trackingIgnored) this.tracking = mode;
  }

  /** @param {Span} span */
  delete(span) {
    const tracked = this.#write();
    const characters = charactersOf(span).filter(({ text }) => text);
    const [{ paragraph, next }] = characters.length ? characters : [span.to];
    const isLoneMark = characters.length === 1 && characters[0] === paragraph.mark;
    if (this.setup.copiesSettings && isLoneMark && next)
      copySettings(paragraph.element, next.paragraph.element, tracked);
    for (const character of characters) this.story.delete(character, tracked);
  }

  /**
   * Takes whole paragraphs only, between two others. As in Word, the last one's mark is not inserted.
   * @param {Character} after
   * @param {string} xml
   * @returns {Span}
   */
  insertXml(after, xml) {
    const { insertingXml: fault } = this.setup;
    if (fault === "throws") throw officeError("GeneralException");
    if (after !== after.paragraph.mark || !after.next) throw officeError("NotImplemented");
    const tracked = this.#write();
    const paragraphs = importedParagraphs(xml, this.docx.main, fault);
    const marks = paragraphs.reduce((mark, each) => this.story.insertParagraph(mark, each, tracked), after);
    return { from: after, to: marks };
  }

  /** @param {boolean} accept Or else reject, every tracked change of the main text. */
  resolveAll(accept) {
    resolveAll(this.docx.body, accept);
    this.story = new Story(this.docx.body);
  }

  /** @param {Character} after @param {string} text */
  insert(after, text) {
    const displaced = this.setup.displacesSpaces && after.next?.next;
    return this.story.insert(displaced || after, text, this.#write());
  }

  /** @param {Element} paragraph @param {string} name @param {string | number} value */
  format(paragraph, name, value) {
    this.layouts.write(paragraph, name, value, this.#write() && !this.setup.formattingUntracked);
  }

  /** Returns whether the write will be tracked. "TrackMineOnly" tracks nothing, as has been reported. */
  #write() {
    if (this.setup.readOnly || ++this.writes >= (this.setup.failsAtWrite ?? Infinity))
      throw officeError("AccessDenied");
    return this.tracking === "TrackAll" && !this.setup.silentlyUntracked;
  }
}
