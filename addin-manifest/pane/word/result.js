// What the pane shows after Apply.

import { button, element, heading, message } from "../common/dom.js";
import { failureMessage } from "../common/failure.js";
import { words } from "../common/language.js";
import { List } from "../common/list.js";
import { isAboutOnePlace } from "../common/notices.js";
import { copyButtons } from "./copy.js";
import { successScreen } from "./screens.js";
import { Pointer } from "./show.js";

/** @import { Review } from "../common/review.js" */
/** @import { Pane } from "./main.js" */
/** @import { Outcome } from "./outcome.js" */

/** @param {Review} review @param {Result} result @param {Outcome} outcome @param {Pane} pane */
export function resultScreen(review, result, outcome, pane) {
  const { done, total, left, failure } = outcome;
  const title = done === total ? words.applied(done) : words.appliedSome(done, total);
  const stillOn = outcome.trackingLeftOn && message("warning", words.trackingLeftOn);
  if (!left.length && !failure && !outcome.unconfirmed) {
    const byHand = result.findings.notices.filter(isAboutOnePlace).length;
    const remaining = byHand > 0 && element("p", {}, words.noticesRemain(byHand));
    const again = byHand > 0 && button(words.checkAgain, pane.checkAgain);
    const next = element("p", {}, words.reviewInWord);
    return successScreen(title, next, remaining, stillOn, again, button(words.done, pane.start));
  }
  const trouble = pane.trouble();
  const pointer = new Pointer(result.findings.paragraphs);
  const list = new List((about) => trouble.attempt(() => pointer.show(about)));
  list.show(
    left.map(({ suggestion, fate }) => ({
      about: suggestion,
      caption: words.fates[fate],
      badge: fate === "check" ? words.checkThis : "",
    })),
  );
  const header = element("header", {}, heading(title), button(words.startOver, pane.start, "link"));
  const summary = element(
    "div",
    { class: "summary" },
    failure ? failureMessage(failure) : outcome.cancelled && message("info", words.cancelled),
    outcome.unconfirmed && message("warning", words.unconfirmed),
    stillOn,
    done > 0 && element("p", { class: "hint" }, words.reviewInWord),
    element(
      "div",
      { class: "buttons" },
      !outcome.touched && button(words.backToList, () => pane.showList(review, result)),
      button(words.checkAgain, pane.checkAgain),
    ),
  );
  const leftTitle =
    left.length > 0 && element("h2", {}, words.notApplied, " ", element("small", {}, words.number(left.length)));
  const copies = copyButtons(review.server, result, trouble.attempt, "primary");
  const footer = element("footer", {}, trouble.view, element("p", { class: "hint" }, words.copyHasAll), copies);
  return element("div", { class: "screen" }, header, summary, leftTitle, list.view, footer);
}
