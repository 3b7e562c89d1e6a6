// Notices about whole pages or the whole document. Those about one place are listed with the suggestions.

import { element, message } from "./dom.js";
import { translated, words } from "./language.js";

/** Their `context.before` lists the pages. */
const ABOUT_PAGES = ["unread_pages", "damaged_pages", "doubtful_order", "recognised_pages"];

/** @param {Notice} notice */
export function isAboutOnePlace({ code }) {
  return code !== "needs_reflow" && !ABOUT_PAGES.includes(code);
}

/** @param {Notice} notice */
export function noticeText({ code, context, message }) {
  const text = translated(words.notices, code) ?? message;
  return ABOUT_PAGES.includes(code) ? words.aboutPages(context.before, text) : text;
}

/** @param {Notice[]} notices @param {(notice: Notice) => Node | false} control What to offer with each. */
export function generalWarnings(notices, control = () => false) {
  const general = notices.filter((notice) => !isAboutOnePlace(notice));
  return element(
    "div",
    { class: "warnings" },
    ...general.map((notice) => message("warning", noticeText(notice), " ", control(notice))),
  );
}

/**
 * The heading of a review.
 * @param {Findings} findings
 */
export function titleOf({ suggestions, notices }) {
  if (suggestions.length) return words.found(suggestions.length);
  const byHand = notices.filter(isAboutOnePlace).length;
  if (byHand) return words.toFixByHand(byHand);
  return notices.length ? words.noSuggestions : words.nothingTitle;
}
