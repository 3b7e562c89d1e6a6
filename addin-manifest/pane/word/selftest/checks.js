// The checks that only a real Word can settle. They change the open document, which must be the sample.

import { adviceFor, detailsOf } from "../../common/failure.js";
import { applicable, apply } from "../apply.js";
import { exported } from "../export.js";
import { plain } from "../plain.js";
import { Replacer } from "../replace.js";
import { readSelection, spanOf, within } from "../selection.js";
import { Pointer } from "../show.js";
import { whileTracking } from "../tracking.js";
import { canResolve, canTrack, withDocument } from "../word.js";
import { versions } from "../xml.js";

/** @import { Workspace } from "../../common/workspace.js" */
/** @import { Outcome } from "../outcome.js" */

// How some of the sample's paragraphs start.
const CELL = "Nobody in the town";
const EDITED = "When the harvest";
const BOLD = "It was a big day";

/** A check did not give what it should. */
class Mismatch extends Error {}

/** @param {unknown} holds @param {string} otherwise @returns {asserts holds} */
function expect(holds, otherwise) {
  if (!holds) throw new Mismatch(otherwise);
}

export class Checks {
  #workspace;
  #signal;
  /** @type {Findings | null} */
  #found = null;

  /** @param {Workspace} workspace @param {AbortSignal} signal */
  constructor(workspace, signal) {
    this.#workspace = workspace;
    this.#signal = signal;
  }

  /**
   * In order: each starts from what those before it left. A check throws if it fails, and may return a remark.
   * @type {{name: string, needs?: () => boolean, run: () => Promise<unknown>}[]}
   */
  all = [
    { name: "Word hands over the document, and the server checks it", run: () => this.#check() },
    { name: "Clicking a suggestion selects its lines", run: () => this.#show() },
    { name: "Check selection lists only what is selected in a table", run: () => this.#select() },
    { name: "Apply skips a line edited since the check", needs: canResolve, run: () => this.#applyAfterTyping() },
    { name: "Reject All gives the original", needs: canResolve, run: () => this.#resolve("rejectAll") },
    { name: "Apply makes every change a revision", needs: canTrack, run: () => this.#applyAll() },
    { name: "Accept All gives what linemend fix gives", needs: canResolve, run: () => this.#resolve("acceptAll") },
    { name: "A better word is a revision", needs: canTrack, run: () => this.#replaceWord() },
  ];

  /** @type {number[]} The suggestions that the latest Apply made. */
  #made = [];

  get #findings() {
    expect(this.#found, "The document was not checked.");
    return this.#found;
  }

  async #check() {
    const { file, bodyOnly } = await exported(this.#signal);
    const review = this.#workspace.add(file);
    await new Promise((settled) => {
      review.addEventListener("change", () => ["ready", "failed", "waiting"].includes(review.stage) && settled(null));
      this.#signal.addEventListener("abort", settled);
    });
    if (!review.result) throw review.error;
    this.#found = review.result.findings;
    return `${review.result.choices.chosen.length} suggestions${bodyOnly ? ", from the body alone" : ""}`;
  }

  async #show() {
    const { suggestions, paragraphs } = this.#findings;
    const { place } = suggestions[0];
    await new Pointer(paragraphs).show(suggestions[0]);
    const selected = await withDocument((word) => word.text(word.selection()));
    expect(plain(selected).startsWith(paragraphs[place.paragraph].text), `Selected: ${JSON.stringify(selected)}`);
  }

  async #select() {
    const findings = this.#findings;
    const first = this.#numberOf(CELL);
    const selected = await withDocument(async (word) => {
      const paragraphs = await word.paragraphs({ skip: first, top: 2 });
      await word.select(word.lines(paragraphs[0], paragraphs[1]));
      return readSelection(word, word.selection());
    });
    const places = within(findings, spanOf(findings.paragraphs, selected)).suggestions.map(
      ({ place }) => place.paragraph,
    );
    expect(String(places) === String(first), `Listed paragraphs: ${places}; expected: ${first}`);
  }

  async #applyAfterTyping() {
    const edited = this.#numberOf(EDITED);
    await withDocument(async (word) => {
      const [paragraph] = await word.paragraphs({ skip: edited, top: 1 });
      await whileTracking(word, { trackingLeftOn: false }, async () => {
        await word.insertAfter(await word.start(paragraph), "Typed: ");
      });
    });
    const { left } = await this.#apply();
    const skipped = left.filter(({ fate }) => fate === "changed").map(({ suggestion }) => suggestion.place.paragraph);
    expect(String(skipped) === String(edited), `Skipped paragraphs: ${skipped}; expected: ${edited}`);
  }

  async #applyAll() {
    const started = performance.now();
    const { done, total, left } = await this.#apply();
    const listed = left.map(({ suggestion, fate }) => `${fate} at "${suggestion.context.before.slice(-20)}"`);
    expect(done === total, `${done} of ${total}; left: ${listed.join(", ")}`);
    return `${done} changes in ${Math.round(performance.now() - started)} ms`;
  }

  /** @returns {Promise<Outcome>} */
  async #apply() {
    const chosen = applicable(this.#findings.suggestions.filter(({ sure }) => sure));
    const mode = () => withDocument((word) => word.tracking());
    const before = await mode();
    const watcher = { signal: this.#signal, onProgress: () => {}, insist: /** @type {Insist} */ ((ask) => ask()) };
    const outcome = await apply(this.#workspace.server, this.#findings, chosen, watcher);
    const left = new Set(outcome.left.map(({ suggestion }) => suggestion));
    this.#made = chosen.filter((suggestion) => !left.has(suggestion)).map(({ id }) => id);
    if (outcome.failure) throw outcome.failure;
    expect((await mode()) === before, "Track Changes was not put back.");
    return outcome;
  }

  /** @param {"acceptAll" | "rejectAll"} verdict */
  async #resolve(verdict) {
    await withDocument((word) => word.resolve(verdict));
    const { file } = await exported(this.#signal);
    const question = { only: verdict === "acceptAll" ? this.#made : [] };
    const { server } = this.#workspace;
    const { difference } = await server.examine(this.#findings.job, "difference", file, question, this.#signal);
    expect(!difference, difference ?? "");
  }

  async #replaceWord() {
    const find = async (/** @type {import("../word.js").OpenDocument} */ word) => {
      const paragraph = (await word.paragraphs()).find(({ text }) => text.startsWith(BOLD.slice(0, 8)));
      expect(paragraph, "The sample's last paragraph is missing.");
      return paragraph;
    };
    await withDocument(async (word) => {
      const paragraph = await find(word);
      const [[first], [last]] = await Promise.all(["b", "g"].map((letter) => word.search(paragraph, letter)));
      await word.select(word.span(first, last));
    });
    const replacer = new Replacer();
    await replacer.look();
    const { failure } = await replacer.replace("fine");
    replacer.forget();
    if (failure) throw failure;
    const { accepted, rejected } = await withDocument(async (word) => versions(word, await find(word)));
    expect(rejected.startsWith(BOLD) && accepted === rejected.replace("big", "fine"), `Accepted: ${accepted}`);
  }

  /** @param {string} start */
  #numberOf(start) {
    return this.#findings.paragraphs.findIndex(({ text }) => text.startsWith(start));
  }
}

/** @typedef {import("../apply.js").Watcher["insist"]} Insist */

/** @param {unknown} error */
export function explained(error) {
  return error instanceof Mismatch ? error.message : [adviceFor(error), detailsOf(error)].filter(Boolean).join(" ");
}
