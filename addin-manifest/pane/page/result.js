// A checked file: its text beside its suggestions, and the ways to take the result.

import { Checklist } from "../common/checklist.js";
import { copy } from "../common/clipboard.js";
import { button, element, fill, heading } from "../common/dom.js";
import { words } from "../common/language.js";
import { generalWarnings, titleOf } from "../common/notices.js";
import { isPdf } from "./intake.js";
import { Preview, withBreaks } from "./preview.js";
import { download, fixedName, wanted } from "./saving.js";

/** @import { Review } from "../common/review.js" */
/** @import { Trouble } from "../common/trouble.js" */

const COPIED_MS = 2000;

/**
 * @param {HTMLElement} parent
 * @param {Review} review
 * @param {Result} result
 * @param {Trouble} trouble
 * @param {(changes: JobOptions) => unknown} checkAgain
 */
export function resultView(parent, review, result, trouble, checkAgain) {
  const { view } = review.record;
  const { findings } = result;
  const showList = (/** @type {boolean} */ listing) => {
    view.listing = parent.classList.toggle("listing", listing);
  };
  showList(Boolean(view.listing));
  const checklist = new Checklist(result, view, (about) => {
    showList(false);
    preview.show(about);
  });
  view.text ??= {};
  const preview = new Preview(result, view.text, (suggestion) => checklist.list.reveal(suggestion));
  const isSound = !findings.suggestions.length && !findings.notices.length;
  const hint = isSound ? words.nothingInDocument : findings.suggestions.length > 0 && words.previewHint;
  const toList = button(words.listView, () => showList(true), "link");
  const toText = button(words.textView, () => showList(false), "link");
  const warnings = generalWarnings(
    findings.notices,
    ({ code }) => code === "needs_reflow" && button(words.reflow, () => checkAgain({ reflow: true }), "link"),
  );
  const buttons = [...downloadButtons(review, result, trouble), sentenceButtons(review, result, trouble)];
  return [
    element(
      "div",
      { class: "sheet" },
      element("header", {}, element("p", { class: "hint" }, hint), toList),
      preview.view,
    ),
    element("aside", { class: "screen" }, element("header", {}, heading(titleOf(findings)), toText), checklist.view),
    element("footer", {}, warnings, trouble.view, ...buttons),
  ];
}

/** @param {Review} review @param {Result} result @param {Trouble} trouble */
function downloadButtons({ server, record }, result, trouble) {
  const { job, suffix } = result.findings;
  const save = (/** @type {boolean} */ accept) =>
    trouble.attempt(async () =>
      download(await server.copy(job, { ...wanted(result), accept }), fixedName(record.name, suffix)),
    );
  const copier = button(words.copyText, () =>
    trouble.attempt(async () => {
      await copy(server.text(job, result.choices.ids).then(withBreaks));
      copier.textContent = words.copied;
      setTimeout(() => fill(copier, words.copyText), COPIED_MS);
    }),
  );
  const untracked = untrackedLabel(record, suffix);
  const clean = !untracked && button(words.downloadClean, () => save(true));
  const main = button(untracked ?? words.downloadTracked, () => save(false), "primary");
  return [main, element("div", { class: "buttons" }, clean, copier)];
}

/**
 * Text has no tracked changes, and a document that is made anew has no original to track them against.
 * @param {ReviewRecord} record
 * @param {string} suffix
 */
function untrackedLabel({ name, options }, suffix) {
  if (!/^\.(do[ct][xm]|xml)$/.test(suffix)) return words.downloadText;
  return isPdf(name) || options.reflow ? words.downloadWord : null;
}

/** @param {Review} review @param {Result} result @param {Trouble} trouble */
function sentenceButtons({ server, record }, { findings, choices }, trouble) {
  const unpunctuated = element("input", { type: "checkbox" });
  const saver = button(words.downloadSentences, () =>
    trouble.attempt(async () => {
      const text = await server.sentences(findings.job, choices.ids, unpunctuated.checked);
      download(text, fixedName(record.name, ".sentences.txt"));
    }),
  );
  const option = element("label", { class: "option" }, unpunctuated, words.unpunctuated);
  return element("div", { class: "buttons" }, saver, option);
}
