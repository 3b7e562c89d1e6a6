// Every call into Office.js. The other modules only hand its paragraphs and ranges back to this one.

import { Failure } from "../common/failure.js";

/** @typedef {Word.Paragraph | Word.Range} Stretch */
/** @typedef {Pick<Word.Paragraph, (typeof LAYOUT)[number]>} Layout */

const LAYOUT = /** @type {const} */ ([
  "leftIndent",
  "firstLineIndent",
  "rightIndent",
  "spaceBefore",
  "spaceAfter",
  "lineSpacing",
  "alignment",
  "style",
  "isListItem",
]);
const supports = (/** @type {string} */ version) => Office.context.requirements.isSetSupported("WordApi", version);

/** What the pane must know of its host, or `null` if that is not Word. */
export async function host() {
  if (typeof Office === "undefined" || (await Office.onReady()).host !== Office.HostType.Word) return null;
  const { displayLanguage, officeTheme, partitionKey } = Office.context;
  return { language: displayLanguage, background: officeTheme?.bodyBackgroundColor, partition: partitionKey ?? "" };
}

export const hasRanges = () => supports("1.3"); // The same version brought opening a new document.
export const canTrack = () => supports("1.4");
export const isReadOnly = () => Office.context.document.mode === Office.DocumentMode.ReadOnly;
export const address = () => Office.context.document.url ?? "";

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
    for (let at = 0; at < file.sliceCount && !signal.aborted; at++) {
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
   * @param {Word.Paragraph} next
   */
  async mark(paragraph, next) {
    const hits = await this.search(paragraph.getRange("Whole"), "^p");
    if (hits.length === 1 && hits[0].text === "\r") return hits[0];
    const gap = paragraph.getRange("End").expandTo(next.getRange("Start"));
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
  /** @param {Word.Range} range */
  start = (range) => this.#loaded(range.getRange("Start"));
  /** @param {Word.Range} range */
  firstParagraph = (range) => range.paragraphs.getFirst();
  body = () => this.#context.document.body;
  selection = () => this.#context.document.getSelection();

  /** @param {Stretch} stretch */
  text = async (stretch) => (await this.#loaded(stretch.load("text"))).text;
  /** @param {Stretch} stretch Read without its tracked deletions, if this Word can. */
  currentText = (stretch) => (canTrack() ? this.#value(stretch.getReviewedText("Current")) : this.text(stretch));
  /** @param {Word.Range} range */
  isEmpty = async (range) => (await this.#loaded(range.load("isEmpty"))).isEmpty;
  /** @param {Stretch | Word.Body} stretch */
  ooxml = (stretch) => this.#value(stretch.getOoxml());
  /** @param {Word.Range} range @param {Word.Range} other @returns {Promise<string>} */
  compare = (range, other) => this.#value(range.compareLocationWith(other));
  /** @param {Word.Paragraph | Word.Body} whole @param {Word.Range} range */
  relation = (whole, range) => this.compare(whole.getRange("Whole"), range);
  tracking = async () => (await this.#loaded(this.#context.document.load("changeTrackingMode"))).changeTrackingMode;

  /**
   * The text with every tracked change accepted, and with every one rejected.
   * @param {Stretch | Word.Body} stretch
   */
  async versions(stretch) {
    const [current, original] = [stretch.getReviewedText("Current"), stretch.getReviewedText("Original")];
    await this.#sync();
    return { current: current.value, original: original.value };
  }

  /** @param {Stretch} stretch @param {string} selector Of elements in its XML, by their local names. */
  async elements(stretch, selector) {
    return [
      ...new DOMParser().parseFromString(await this.ooxml(stretch), "application/xml").querySelectorAll(selector),
    ];
  }

  /**
   * Makes a range follow its text, and outlive this call to `withDocument`.
   * @param {Word.Range} range
   */
  keep = (range) => this.#loaded(range.track());
  /** @param {Word.Range} range */
  release = (range) => this.#loaded(range.untrack());

  /** @param {Word.Paragraph} paragraph @returns {Promise<Layout>} */
  async layout(paragraph) {
    await this.#loaded(paragraph.load([...LAYOUT]));
    return /** @type {Layout} */ (Object.fromEntries(LAYOUT.map((name) => [name, paragraph[name]])));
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

  /** @param {Word.Range} range @param {string} text */
  replace = (range, text) => Promise.all([text && this.insertAfter(range, text), this.delete(range)]);

  /** @param {Word.Paragraph} paragraph @param {Partial<Layout>} layout */
  setLayout(paragraph, layout) {
    Object.assign(paragraph, layout);
    return this.#sync();
  }

  /** @param {string} base64 */
  openNew(base64) {
    this.#context.application.createDocument(base64).open();
    return this.#sync();
  }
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
