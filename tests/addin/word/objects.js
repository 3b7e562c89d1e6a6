// The part of Word's object model that the pane may use, typed against the real one.
// It has no `getReviewedText`, which gives field codes and is reported to crash Word.

import { ClientObject } from "./batch.js";
import { officeError } from "./editor.js";
import { charactersOf, pointAfter } from "./story.js";

/** @import { Batch } from "./batch.js" */
/** @import { Paragraph as Held, Span } from "./story.js" */
/** @typedef {"text" | "search" | "getRange" | "getOoxml" | "select" | "load"} Shared */

const TEXT_ELSEWHERE = "text in a box";

/** @template Target @extends {ClientObject<Target>} */
class Stretch extends ClientObject {
  /** @returns {Span} */
  span() {
    throw officeError("NotImplemented");
  }

  /** @override @param {string} name @returns {unknown} */
  read(name) {
    return name === "text" ? this.editor.text(this.span()) : super.read(name);
  }

  /** @type {string} */
  get text() {
    return this.loaded("text");
  }

  /** @param {string} code @param {{matchCase?: boolean, matchWildcards?: boolean}} [options] */
  search(code, options) {
    if (!options?.matchCase || options.matchWildcards) throw officeError("NotImplemented");
    const hits = this.batch.later("1.1", () => this.editor.search(this.span(), code));
    return new Collection(this.batch, hits, (value) => new Range(this.batch, { value }));
  }

  /** @param {string} [part] */
  getRange(part = "Whole") {
    return new Range(
      this.batch,
      this.batch.later("1.3", () => this.part(part)),
    );
  }

  /** @param {string} part @returns {Span} */
  part(part) {
    const { from, to } = this.span();
    return { from: part === "End" ? to : from, to: part === "Start" ? from : to };
  }

  getOoxml() {
    return this.batch.later("1.1", () => this.editor.ooxml(this.part("Whole")));
  }

  select() {
    this.batch.later("1.1", () => Object.assign(this.editor, { selection: this.span() }));
  }
}

/**
 * @extends {Stretch<Span | null>}
 * @implements {StandIn<Word.Range, Shared | "expandTo" | "compareLocationWith" | "insertText" | "delete" | "isEmpty" |
 *   "insertOoxml" | "paragraphs" | "track" | "untrack">}
 */
export class Range extends Stretch {
  /** @param {Batch} batch @param {{value: Span | null}} target */
  constructor(batch, target) {
    super(batch, target);
    batch.ranges++;
  }

  /** @override */
  span() {
    if (!this.target.value) throw officeError("InvalidArgument");
    return this.target.value;
  }

  /** @override @param {string} name */
  read(name) {
    if (name === "isEmpty") return !charactersOf(this.span()).some(({ text }) => text);
    return this.target.value ? super.read(name) : TEXT_ELSEWHERE;
  }

  /** @type {boolean} */
  get isEmpty() {
    return this.loaded("isEmpty");
  }

  /** @returns {StandIn<Word.ParagraphCollection, "getFirst">} */
  get paragraphs() {
    return {
      getFirst: () =>
        new Paragraph(
          this.batch,
          this.batch.later("1.3", () => pointAfter(this.span().from).paragraph),
        ),
    };
  }

  /** @param {Word.Range} other */
  expandTo(other) {
    const expanded = this.batch.later("1.3", () => {
      const [one, two] = [this.span(), ours(other).span()];
      return {
        from: two.from.position < one.from.position ? two.from : one.from,
        to: two.to.position >= one.to.position ? two.to : one.to,
      };
    });
    return new Range(this.batch, expanded);
  }

  /** @param {Word.Range} other */
  compareLocationWith(other) {
    return this.batch.later("1.3", () =>
      ours(other).target.value ? relation(this.span(), ours(other).span()) : "Unrelated",
    );
  }

  /** @param {string} text @param {string} where */
  insertText(text, where) {
    if (where !== "After") throw officeError("NotImplemented");
    return new Range(
      this.batch,
      this.batch.later("1.1", () => this.editor.insert(this.span().to, text)),
    );
  }

  /** @param {string} xml @param {string} where */
  insertOoxml(xml, where) {
    if (where !== "After") throw officeError("NotImplemented");
    return new Range(
      this.batch,
      this.batch.later("1.1", () => this.editor.insertXml(this.span().to, xml)),
    );
  }

  delete() {
    this.batch.later("1.1", () => this.editor.delete(this.span()));
  }
}

/** @param {unknown} range */
function ours(range) {
  if (!(range instanceof Range)) throw officeError("InvalidArgument");
  return range;
}

/** @param {Span} one @param {Span} other @returns {`${Word.LocationRelation}`} */
function relation(one, other) {
  const [start, end, otherStart, otherEnd] = [one.from, one.to, other.from, other.to].map(({ position }) => position);
  if (start === otherStart && end === otherEnd) return "Equal";
  if (end <= otherStart) return end === otherStart ? "AdjacentBefore" : "Before";
  if (start >= otherEnd) return start === otherEnd ? "AdjacentAfter" : "After";
  if (start <= otherStart) return end >= otherEnd ? "Contains" : "OverlapsBefore";
  return end <= otherEnd ? "Inside" : "OverlapsAfter";
}

/**
 * @extends {Stretch<Held>}
 * @implements {StandIn<Word.Paragraph, Shared | "leftIndent" | "firstLineIndent" | "rightIndent" | "spaceBefore" |
 *   "spaceAfter" | "lineSpacing" | "alignment" | "getNext">}
 */
class Paragraph extends Stretch {
  /** @override */
  span() {
    const { element, head, mark } = this.target.value;
    if (!element.isConnected) throw officeError("ItemNotFound");
    return { from: head, to: mark.previous };
  }

  /** @override @param {string} part */
  part(part) {
    const { from, to } = super.part(part);
    if (part === "End" && this.editor.setup.edgesMisplaced) return { from: from.previous, to: to.previous };
    return { from, to: part === "Whole" ? this.target.value.mark : to };
  }

  /** @override @param {string} name */
  read(name) {
    return name === "text" ? super.read(name) : this.editor.layouts.read(this.target.value.element, name);
  }

  /** @param {string} name @param {string | number} value */
  #format(name, value) {
    this.batch.later("1.1", () => this.editor.format(this.target.value.element, name, value));
  }

  getNext() {
    const next = this.batch.later("1.3", () => pointAfter(this.target.value.mark).paragraph);
    return new Paragraph(this.batch, next);
  }

  /** @type {number} */
  get leftIndent() {
    return this.loaded("leftIndent");
  }
  set leftIndent(value) {
    this.#format("leftIndent", value);
  }

  /** @type {number} */
  get firstLineIndent() {
    return this.loaded("firstLineIndent");
  }
  set firstLineIndent(value) {
    this.#format("firstLineIndent", value);
  }

  /** @type {number} */
  get rightIndent() {
    return this.loaded("rightIndent");
  }
  set rightIndent(value) {
    this.#format("rightIndent", value);
  }

  /** @type {number} */
  get spaceBefore() {
    return this.loaded("spaceBefore");
  }
  set spaceBefore(value) {
    this.#format("spaceBefore", value);
  }

  /** @type {number} */
  get spaceAfter() {
    return this.loaded("spaceAfter");
  }
  set spaceAfter(value) {
    this.#format("spaceAfter", value);
  }

  /** @type {number} */
  get lineSpacing() {
    return this.loaded("lineSpacing");
  }
  set lineSpacing(value) {
    this.#format("lineSpacing", value);
  }

  /** @type {Word.Paragraph["alignment"]} */
  get alignment() {
    return this.loaded("alignment");
  }
  set alignment(value) {
    this.#format("alignment", value);
  }
}

/** @template Item @implements {StandIn<Word.ParagraphCollection | Word.RangeCollection, "items" | "load">} */
class Collection {
  #batch;
  #all;
  #wrap;
  /** @type {{value: unknown[]} | null} */
  #items = null;

  /** @param {Batch} batch @param {{value: Item[]}} all @param {(item: Item) => Range | Paragraph} wrap */
  constructor(batch, all, wrap) {
    this.#batch = batch;
    this.#all = all;
    this.#wrap = wrap;
  }

  /** @param {string | OfficeExtension.LoadOption} option */
  load(option) {
    const { select, skip = 0, top = Infinity } = typeof option === "string" ? { select: option } : option;
    const names = String(select).replaceAll("items/", "").split(",");
    this.#items = this.#batch.later("1.1", () =>
      this.#all.value.slice(skip, skip + top).map((item) => this.#wrap(item).loadNow(names)),
    );
    return this;
  }

  get items() {
    if (!this.#items) throw officeError("PropertyNotLoaded");
    return this.#items.value;
  }
}

/**
 * @extends {Stretch<null>}
 * @implements {StandIn<Word.Body, "paragraphs" | "getRange" | "getOoxml" | "getTrackedChanges">}
 */
class Body extends Stretch {
  /** @override */
  span() {
    const { paragraphs } = this.editor.story;
    return { from: paragraphs[0].head, to: paragraphs[paragraphs.length - 1].mark };
  }

  get paragraphs() {
    const all = this.batch.later("1.1", () => this.editor.paragraphs);
    return new Collection(this.batch, all, (value) => new Paragraph(this.batch, { value }));
  }

  /** @returns {StandIn<Word.TrackedChangeCollection, "acceptAll" | "rejectAll">} */
  getTrackedChanges() {
    const resolver = (/** @type {boolean} */ accept) => () =>
      this.batch.later("1.6", () => this.editor.resolveAll(accept));
    return { acceptAll: resolver(true), rejectAll: resolver(false) };
  }

  /** @override */
  getOoxml() {
    return this.batch.later("1.1", () => {
      if (this.editor.setup.bodyOoxmlFails) throw officeError("GeneralException");
      return this.editor.docx.flat();
    });
  }
}

/**
 * @extends {ClientObject<null>}
 * @implements {StandIn<Word.Document, "body" | "getSelection" | "changeTrackingMode" | "load">}
 */
export class WordDocument extends ClientObject {
  body = new Body(this.batch, this.target);

  /** @override @param {string} name */
  read(name) {
    return name === "changeTrackingMode" ? this.editor.tracking : super.read(name);
  }

  /** @type {"Off" | "TrackAll" | "TrackMineOnly"} */
  get changeTrackingMode() {
    return this.loaded("changeTrackingMode");
  }
  set changeTrackingMode(mode) {
    this.batch.later("1.4", () => this.editor.setTracking(mode));
  }

  getSelection() {
    return new Range(
      this.batch,
      this.batch.later("1.1", () => this.editor.selection),
    );
  }
}
