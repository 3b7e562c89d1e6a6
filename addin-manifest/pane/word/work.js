import { deletesMark, mendedText } from "../common/edits.js";
import { plain } from "./plain.js";

/** @import { Passage } from "./passages.js" */
/** @import { Site, Step } from "./prepare.js" */

/** A passage as found in Word, and what has been written to it so far. */
export class Work {
  /** @type {Step[]} Last in the document first, so that no step moves the text of a later one. */
  steps = [];
  /** @type {Suggestion[]} */
  written = [];
  #before = { current: "", original: "", deletedMarks: 0 };
  #site;
  #range;

  /** @param {Site} site @param {Passage} passage */
  constructor(site, passage) {
    this.#site = site;
    this.passage = passage;
    this.#range = site.lines(passage);
  }

  /** Notes how the passage reads. Returns whether that is still what the server saw. */
  async start() {
    this.#before = await this.#read();
    return this.#before.current === this.#expected([]);
  }

  /**
   * Whether accepting would give the text with just these suggestions made, and rejecting the text as it was.
   * @param {Suggestion[]} made
   */
  async holds(made) {
    const { current, original, deletedMarks } = await this.#read();
    const joined = deletedMarks - this.#before.deletedMarks;
    this.#site.tellsDeletedMarks ||= joined > 0;
    const marksAgree =
      !this.#site.tellsDeletedMarks || joined === made.flatMap(({ edits }) => edits).filter(deletesMark).length;
    return current === this.#expected(made) && original === this.#before.original && marksAgree;
  }

  async #read() {
    const { current, original } = await this.#site.word.versions(this.#range);
    const deletedMarks = original.split("\r").length - current.split("\r").length;
    return { current: plain(current), original: plain(original), deletedMarks };
  }

  /** @param {Suggestion[]} made */
  #expected(made) {
    return plain(mendedText(this.#site.source, made, this.passage.first, this.passage.last));
  }
}
