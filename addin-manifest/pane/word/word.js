// Every call into Office.js. The other modules only hand its paragraphs and ranges back to this one.

import { Failure } from "../common/failure.js";

/** @typedef {Word.Paragraph | Word.Range} Stretch */

/** Word's name for each of the server's layout values. */
const PROPERTIES = /** @type {const} */ ({
  left: "leftIndent",
  first_line: "firstLineIndent",
  right: "rightIndent",
  before: "spaceBefore",
  after: "spaceAfter",
  alignment: "alignment",
});
/** @type {Record<string, string>} */
const ALIGNMENTS = { left: "Left", centre: "Centered", right: "Right", justified: "Justified" };
const TWIP = 0.05; // Word stores lengths in twentieths of a point.
const supports = (/** @type {string} */ version) => Office.context.requirements.isSetSupported("WordApi", version);

/** What the pane must know of its host, or `null` if that is not Word. */
export async function host() {
  if (typeof Office === "undefined" || (await Office.onReady()).host !== Office.HostType.Word) return null;
  const { displayLanguage, officeTheme, partitionKey } = Office.context;
  return { language: displayLanguage, background: officeTheme?.bodyBackgroundColor, partition: partitionKey ?? "" };
}

export const hasRanges = () => supports("1.3"); // The same version brought opening a new document.
export const canTrack = () => supports("1.4");
export const canResolve = () => supports("1.6"); // Accepting and rejecting changes.
export const isReadOnly = () => Office.context.document.mode === Office.DocumentMode.ReadOnly;
export const address = () => Office.context.document.url ?? "";

/** This Word in one line, for a report. */
export function description() {
  const { diagnostics, displayLanguage } = Office.context;
  const api = Array.from({ length: 9 }, (_, at) => `1.${at + 1}`).findLast(supports);
  return `Word ${diagnostics.version} on ${diagnostics.platform}, WordApi ${api}, ${displayLanguage}`;
}

/**
 * The document as a DOCX.
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function readFile(signal, onProgress) {
  const sliceSize = Office.context.platform === Office.PlatformType.iOS ? 65_536 : 4_194_304;
  /** @type {Office.File} */
  const file = await called((done) =>
    Office.context.document.getFileAsync(Office.FileType.Compressed, { sliceSize }, done),
  );
  try {
    const slices = [];
    for (let at = 0; at < file.sliceCount; at++) {
      signal.throwIfAborted();
      /** @type {Office.Slice} */
      const slice = await called((done) => file.getSliceAsync(at, done));
      slices.push(new Uint8Array(slice.data));
      onProgress((at + 1) / file.sliceCount);
    }
    return new Blob(slices);
  } finally {
    await new Promise((done) => file.closeAsync(done)); // Word lends only two files at a time.
  }
}

/** @template T @param {(done: (result: Office.AsyncResult<T>) => void) => void} call @returns {Promise<T>} */
function called(call) {
  return new Promise((resolve, reject) => {
    call(({ status, value, error }) =>
      status === Office.AsyncResultStatus.Succeeded ? resolve(value) : reject(error),
    );
  });
}

/**
 * Word for Mac ignores a download that starts inside a pane.
 * @param {string} url
 */
export function openInBrowser(url) {
  if (Office.context.requirements.isSetSupported("OpenBrowserWindowApi", "1.1"))
    Office.context.ui.openBrowserWindow(url);
  else window.open(url, "_blank", "noopener");
}

/**
 * @template T
 * @param {(word: OpenDocument) => Promise<T>} work
 * @param {Word.Range} [kept] From an earlier call, for this one to use.
 */
export function withDocument(work, kept) {
  const batch = (/** @type {Word.RequestContext} */ context) => work(new OpenDocument(context));
  return kept ? Word.run(kept, batch) : Word.run(batch);
}

/** Calls that are made side by side share one round trip to Word, which is what makes thousands of them affordable. */
export class OpenDocument {
  #context;
  /** @type {Promise<void> | null} */
  #trip = null;

  /** @param {Word.RequestContext} context */
  constructor(context) {
    this.#context = context;
  }

  #sync() {
    this.#trip ??= nextTask().then(async () => {
      this.#trip = null;
      await this.#context.sync().catch((error) => Promise.reject(new Failure("word_failed", "", error)));
    });
    return this.#trip;
  }

  /** @template T @param {{value: T}} result */
  async #value(result) {
    await this.#sync();
    return result.value;
  }

  /** @template T @param {T} asked */
  async #loaded(asked) {
    await this.#sync();
    return asked;
  }

  /**
   * With their `text` loaded.
   * @param {{skip: number, top: number}} [some]
   */
  async paragraphs(some) {
    return (await this.#loaded(this.#context.document.body.paragraphs.load({ select: "text", ...some }))).items;
  }

  /**
   * With their `text` loaded.
   * @param {Stretch} within
   * @param {string} code
   */
  async search(within, code) {
    return (await this.#loaded(within.search(code, { matchCase: true }).load("items/text"))).items;
  }

  /**
   * The range of a paragraph's mark, if Word will point to it.
   * @param {Word.Paragraph} paragraph
   */
  async mark(paragraph) {
    const hits = await this.search(paragraph.getRange("Whole"), "^p");
    if (hits.length === 1 && hits[0].text === "\r") return hits[0];
    const gap = paragraph.getRange("End").expandTo(paragraph.getNext().getRange("Start"));
    return (await this.text(gap)) === "\r" ? gap : null;
  }

  /**
   * From the start of one paragraph to the end of another's text.
   * @param {Word.Paragraph} first
   * @param {Word.Paragraph} last
   */
  lines = (first, last) => first.getRange("Start").expandTo(last.getRange("Content"));
  /** @param {Word.Range} first @param {Word.Range} last */
  span = (first, last) => first.expandTo(last);
  /** @param {Word.Paragraph} paragraph @param {Word.Range} range @param {"Start" | "End"} edge */
  upTo = (paragraph, range, edge) => paragraph.getRange("Start").expandTo(range.getRange(edge));
  /** @param {Stretch} stretch */
  start = (stretch) => this.#loaded(stretch.getRange("Start"));
  /** @param {Word.Range} range */
  firstParagraph = (range) => range.paragraphs.getFirst();
  body = () => this.#context.document.body;
  selection = () => this.#context.document.getSelection();

  /** @param {Stretch} stretch */
  text = async (stretch) => (await this.#loaded(stretch.load("text"))).text;
  /** @param {Word.Range} range */
  isEmpty = async (range) => (await this.#loaded(range.load("isEmpty"))).isEmpty;
  /** @param {Stretch | Word.Body} stretch */
  ooxml = (stretch) => this.#value(stretch.getOoxml());
  /** @param {Word.Range} range @param {Word.Range} other @returns {Promise<string>} */
  compare = (range, other) => this.#value(range.compareLocationWith(other));
  /** @param {Word.Paragraph | Word.Body} whole @param {Word.Range} range */
  relation = (whole, range) => this.compare(whole.getRange("Whole"), range);
  tracking = async () => (await this.#loaded(this.#context.document.load("changeTrackingMode"))).changeTrackingMode;

  /** @param {Stretch} stretch */
  xml = async (stretch) => new DOMParser().parseFromString(await this.ooxml(stretch), "application/xml");

  /**
   * Makes a range follow its text, and outlive this call to `withDocument`.
   * @param {Word.Range} range
   */
  keep = (range) => this.#loaded(range.track());
  /** @param {Word.Range} range */
  release = (range) => this.#loaded(range.untrack());

  /**
   * Those of the values that the paragraph does not have.
   * @param {Word.Paragraph} paragraph
   * @param {LayoutValues} values
   * @returns {Promise<LayoutValues>}
   */
  async unlike(paragraph, values) {
    const wanted = Object.entries(values).map((entry) => ({ entry, ...inWordsTerms(entry) }));
    await this.#loaded(paragraph.load(wanted.map(({ property }) => property)));
    const differing = wanted.filter(({ property, value }) => differ(paragraph[property], value));
    return Object.fromEntries(differing.map(({ entry }) => entry));
  }

  /** @param {Stretch} stretch */
  select(stretch) {
    stretch.select();
    return this.#sync();
  }

  /** @param {Word.Document["changeTrackingMode"]} mode */
  setTracking(mode) {
    this.#context.document.changeTrackingMode = mode;
    return this.#sync();
  }

  /** @param {Word.Range} range @param {string} text @returns {Promise<Word.Range>} Of the new text. */
  insertAfter = (range, text) => this.#loaded(range.insertText(text, "After"));

  /** @param {Word.Range} range */
  delete(range) {
    range.delete();
    return this.#sync();
  }

  /** @param {Word.Range} range @param {string} xml Flat OPC. @returns {Promise<Word.Range>} Of what was inserted. */
  insertXmlAfter = (range, xml) => this.#loaded(range.insertOoxml(xml, "After"));

  /** @param {Word.Paragraph} paragraph @param {LayoutValues} values */
  async setLayout(paragraph, values) {
    const settings = Object.entries(values).map(inWordsTerms);
    for (const { property, value } of settings) Object.assign(paragraph, { [property]: value });
    if (settings.length) await this.#sync();
  }

  /** @param {"acceptAll" | "rejectAll"} verdict For every tracked change, whoever made it. */
  resolve(verdict) {
    this.body().getTrackedChanges()[verdict]();
    return this.#sync();
  }

  /** @param {string} base64 */
  openNew(base64) {
    this.#context.application.createDocument(base64).open();
    return this.#sync();
  }
}

/** @param {[string, number | string]} layoutValue */
function inWordsTerms([name, value]) {
  return { property: PROPERTIES[/** @type {keyof LayoutValues} */ (name)], value: ALIGNMENTS[value] ?? value };
}

/** @param {unknown} one @param {unknown} other */
function differ(one, other) {
  return typeof one === "number" && typeof other === "number" ? Math.abs(one - other) > TWIP / 2 : one !== other;
}

/**
 * Unlike a timer, this is not slowed down while the pane is hidden.
 * @returns {Promise<unknown>}
 */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}
