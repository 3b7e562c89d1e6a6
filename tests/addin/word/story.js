// The main text as Word sees it: a chain of characters, each tied to its run in the XML.

import {
  child,
  isUsersInsertion,
  make,
  mergeParagraphs,
  revision,
  runLike,
  setting,
  textElement,
  W,
} from "./markup.js";

/**
 * @typedef {object} Character
 * @property {string} text Empty for the head of a paragraph, and for a character that is gone.
 * @property {Element | null} run `null` for a paragraph's head and mark.
 * @property {Paragraph} paragraph
 * @property {number} position
 * @property {Character} previous
 * @property {Character} [next]
 * @property {boolean} inserted
 * @property {boolean} deleted
 * @property {boolean} hidden
 */
/** @typedef {{element: Element, head: Character, mark: Character}} Paragraph */
/** @typedef {{from: Character, to: Character}} Span What comes after `from`, up to and with `to`. */

const CELL_END = "\r\x07";
/** @type {Record<string, string>} */
const SIGNS = {
  tab: "\t",
  cr: "\r",
  ptab: "0",
  softHyphen: "\x1f",
  noBreakHyphen: "\x1e",
  footnoteReference: "\x02",
  commentReference: "\x05",
  sym: "(",
};

export class Story {
  /** @type {Paragraph[]} */
  paragraphs = [];
  /** @type {Character | undefined} */
  #last;

  /** @param {Element} body */
  constructor(body) {
    this.#readBlocks(body);
  }

  /** @param {Element} parent */
  #readBlocks(parent) {
    for (const element of [...parent.children]) {
      if (element.localName === "p") this.#readParagraph(element);
      else if (["tbl", "tr", "tc", "sdt", "sdtContent"].includes(element.localName)) this.#readBlocks(element);
    }
  }

  /** @param {Element} element */
  #readParagraph(element) {
    const paragraph = /** @type {Paragraph} */ ({ element });
    paragraph.head = this.#add("", null, paragraph, null);
    this.#readRuns(element, paragraph);
    const endsCell = element.parentElement?.localName === "tc" && !element.nextElementSibling;
    const marks = child(child(element, "pPr"), "rPr");
    paragraph.mark = this.#add(endsCell ? CELL_END : "\r", null, paragraph, child(marks, "del") ?? child(marks, "ins"));
    this.paragraphs.push(paragraph);
  }

  /**
   * Gives each thing in a run a run of its own, which makes later splits simple.
   * @param {Element} parent
   * @param {Paragraph} paragraph
   */
  #readRuns(parent, paragraph) {
    for (const element of [...parent.children]) {
      if (element.localName !== "r") {
        if (element.localName !== "pPr") this.#readRuns(element, paragraph);
        continue;
      }
      for (const content of [...element.children].filter(({ localName }) => localName !== "rPr")) {
        const run = parent.insertBefore(runOfItsOwn(element, content), element);
        for (const text of textOf(content)) this.#add(text, run, paragraph, parent);
      }
      element.remove();
    }
  }

  /**
   * @param {string} text
   * @param {Element | null} run
   * @param {Paragraph} paragraph
   * @param {Element | null} within
   */
  #add(text, run, paragraph, within) {
    const previous = /** @type {Character} */ (this.#last);
    const [inserted, deleted] = [within?.localName === "ins", within?.localName === "del"];
    const hidden = Boolean(child(child(run, "rPr"), "vanish"));
    this.#last = {
      text,
      run,
      paragraph,
      position: (previous?.position ?? 0) + Number(text !== ""),
      previous,
      inserted,
      deleted,
      hidden,
    };
    if (previous) previous.next = this.#last;
    return this.#last;
  }

  /**
   * As in Word, what the user inserted as a tracked change goes without a trace.
   * @param {Character} character
   * @param {boolean} tracking
   */
  delete(character, tracking) {
    const { run, paragraph } = character;
    const within = run ? run.parentElement : child(child(child(paragraph.element, "pPr"), "rPr"), "ins");
    const tracked = tracking && !isUsersInsertion(within);
    if (character.deleted || !character.text || character.text === CELL_END) return;
    if (character.run) deleteRun(isolated(character), tracked);
    else if (!character.next) return;
    else if (tracked) setting(character.paragraph.element, "rPr").prepend(revision(character.paragraph.element, "del"));
    else this.#merge(character.paragraph, character.next.paragraph);
    Object.assign(character, tracked ? { deleted: true } : { text: "", run: null });
  }

  /** @param {Paragraph} first @param {Paragraph} second */
  #merge(first, second) {
    mergeParagraphs(first.element, second.element);
    for (const each of charactersOf({ from: first.head, to: first.mark })) each.paragraph = second;
    second.head = first.head;
    this.paragraphs.splice(this.paragraphs.indexOf(first), 1);
  }

  /** @param {Character} mark @param {Element} element @param {boolean} tracked @returns {Character} Its own mark. */
  insertParagraph(mark, element, tracked) {
    const [following, last, all] = [/** @type {Character} */ (mark.next), this.#last, this.paragraphs];
    if (tracked) {
      for (const run of element.querySelectorAll("r")) element.append(revision(run, "ins", run));
      setting(element, "rPr").prepend(revision(element, "ins"));
    }
    mark.paragraph.element.after(element);
    this.#last = mark;
    this.#readParagraph(element);
    const paragraph = /** @type {Paragraph} */ (all.pop());
    for (const each of charactersOf({ from: mark, to: paragraph.mark }))
      each.position = mark.position + (each.position - mark.position) * 1e-6;
    [paragraph.mark.next, following.previous, this.#last] = [following, paragraph.mark, last];
    all.splice(all.indexOf(mark.paragraph) + 1, 0, paragraph);
    return paragraph.mark;
  }

  /** @param {Character} after @param {string} text @param {boolean} tracked @returns {Span} */
  insert(after, text, tracked) {
    const from = pointAfter(after);
    let previous = from;
    const { paragraph } = previous;
    const run = runLike(previous.run ?? previous.next?.run ?? make(paragraph.element, "r"), text);
    place(tracked ? revision(run, "ins", run) : run, previous);
    for (const each of text) {
      const { next, position } = previous;
      const character = {
        text: each,
        run,
        paragraph,
        position: position + 1e-4,
        previous,
        next,
        inserted: tracked,
        deleted: false,
        hidden: false,
      };
      if (next) next.previous = character;
      previous = previous.next = character;
    }
    return { from, to: previous };
  }
}

/** @param {Span} span */
export function charactersOf({ from, to }) {
  const found = [];
  for (let each = from; each !== to && each.next;) {
    each = each.next;
    found.push(each);
  }
  return found;
}

/**
 * The point after a paragraph's mark belongs to the next paragraph, and is named by its head.
 * @param {Character} character
 */
export function pointAfter(character) {
  return character === character.paragraph.mark ? (character.next ?? character) : character;
}

/**
 * A run in a formula is of another kind, and has two sets of properties.
 * @param {Element} run
 * @param {Element} content
 */
function runOfItsOwn(run, content) {
  const own = /** @type {Element} */ (run.cloneNode());
  const properties = [...run.children].filter(({ localName }) => localName === "rPr");
  own.append(...properties.map((each) => each.cloneNode(true)), content);
  return own;
}

/** @param {Element} content */
function textOf(content) {
  const { localName, textContent } = content;
  if (localName === "t" || localName === "delText")
    return content.closest("[*|space]")?.getAttribute("xml:space") === "preserve" ? textContent : textContent.trim();
  if (localName === "br") return content.getAttributeNS(W, "type") === "page" ? "\f" : "\v";
  return SIGNS[localName] ?? "";
}

/**
 * The character's run, once split so that it holds nothing else.
 * @param {Character} character
 */
function isolated(character) {
  const run = /** @type {Element} */ (character.run);
  for (const side of /** @type {const} */ (["previous", "next"])) {
    const others = [];
    for (let each = character[side]; each?.run === run; each = each[side]) others.push(each);
    if (!others.length) continue;
    const rest = runLike(run, (side === "next" ? others : others.reverse()).map(({ text }) => text).join(""));
    run[side === "next" ? "after" : "before"](rest);
    for (const each of others) each.run = rest;
    child(run, "t")?.replaceWith(textElement(run, "t", character.text));
  }
  return run;
}

/** @param {Element} run @param {boolean} tracked */
function deleteRun(run, tracked) {
  if (!tracked) return (run.matches("ins > :only-child") ? run.parentElement : run)?.remove();
  const text = child(run, "t");
  text?.replaceWith(textElement(run, "delText", text.textContent));
  const deletion = revision(run, "del");
  run.replaceWith(deletion);
  deletion.append(run);
}

/**
 * Splits the tracked insertion that holds an element after it, and gives the first half; or else the element itself.
 * @param {Element} element
 */
function outOfInsertion(element) {
  const insertion = element.parentElement;
  if (insertion?.localName !== "ins") return element;
  const rest = /** @type {Element} */ (insertion.cloneNode());
  while (element.nextSibling) rest.append(element.nextSibling);
  if (rest.firstChild) insertion.after(rest);
  return insertion;
}

/** @param {Element} element @param {Character} after */
function place(element, after) {
  const { head, element: paragraph } = after.paragraph;
  let previous = after;
  while (!previous.run && previous !== head) previous = previous.previous;
  const run = previous.run && (previous.deleted ? previous.run.parentElement : isolated(previous));
  const before = (run && outOfInsertion(run)) ?? child(paragraph, "pPr");
  if (before) before.after(element);
  else paragraph.prepend(element);
}
