// What the pane shows at each stage.

import { button, element, heading, logo, message } from "../common/dom.js";
import { failureMessage, Trouble } from "../common/failure.js";
import { words } from "../common/language.js";
import { List } from "../common/list.js";
import { Review } from "../common/review.js";
import { inMainText } from "./apply.js";
import { copyButtons } from "./copy.js";
import { canTrack, hasRanges, isReadOnly } from "./word.js";

/** @import { Check } from "./check.js" */
/** @import { Outcome } from "./outcome.js" */
/**
 * @typedef {object} Actions
 * @property {(selectionOnly: boolean) => unknown} check
 * @property {(check: Check) => unknown} apply
 * @property {(() => unknown) | null} findWord `null` unless the server has a lexicon.
 * @property {() => unknown} start
 * @property {() => unknown} unpair
 */

/** @param {Actions} actions @param {unknown} [error] */
export function startScreen(actions, error) {
  const [before, after] = words.example;
  const example = element(
    "p",
    { class: "example", "aria-hidden": "true" },
    before,
    element("span", { class: "sign" }, "¶"),
    element("br"),
    after,
  );
  return element(
    "div",
    { class: "welcome" },
    logo(),
    heading(words.title),
    element("p", {}, words.paneIntro),
    error ? failureMessage(error) : example,
    button(words.checkDocument, () => actions.check(false), "primary"),
    hasRanges() && button(words.checkSelection, () => actions.check(true)),
    actions.findWord && button(words.findWord, actions.findWord),
    element("p", { class: "hint" }, words.privacy(location.host)),
    button(words.unpair, actions.unpair, "link"),
  );
}

/** @param {Check} check @param {Actions} actions */
export function reviewScreen(check, actions) {
  const { findings, choices } = check;
  if (!findings.suggestions.length && !findings.notices.length) {
    const nothing = element("p", {}, check.selectionOnly ? words.nothingInSelection : words.nothingInDocument);
    return element(
      "div",
      { class: "welcome" },
      tick(),
      heading(words.nothingTitle),
      nothing,
      button(words.back, actions.start),
    );
  }
  const trouble = new Trouble();
  const review = new Review(
    choices,
    findings.notices,
    (about) => trouble.attempt(() => check.pointer.show(about)),
    words.copyOnly,
  );
  const title = findings.suggestions.length ? words.found(findings.suggestions.length) : words.nothingTitle;
  const header = element("header", {}, heading(title), button(words.startOver, actions.start, "link"));
  const footer = element(
    "footer",
    {},
    trouble.view,
    ...(findings.suggestions.length ? applyControls(check, actions, trouble) : []),
  );
  return element("div", { class: "screen" }, header, review.view, footer);
}

/** @param {Check} check @param {Actions} actions @param {Trouble} trouble */
function applyControls(check, actions, trouble) {
  const obstacle = (!canTrack() && words.oldWord) || (isReadOnly() && words.readOnly);
  const copies = copyButtons(check, trouble.attempt, obstacle ? "primary" : "");
  const apply = button("", () => actions.apply(check), "primary");
  const update = () => {
    const { chosen } = check.choices;
    const count = chosen.filter(inMainText).length;
    apply.textContent = words.apply(count);
    apply.disabled = !count;
    for (const each of copies.querySelectorAll("button")) each.disabled = !chosen.length;
  };
  check.choices.addEventListener("change", update);
  update();
  const bodyOnly = check.bodyOnly && message("info", words.bodyOnly);
  if (obstacle) return [message("info", obstacle), bodyOnly, copies];
  return [check.revised && message("warning", words.hasRevisions), bodyOnly, apply, copies];
}

/** @param {Check} check @param {Outcome} outcome @param {Actions} actions */
export function resultScreen(check, outcome, actions) {
  const { done, left, failure } = outcome;
  const again = () => actions.check(false);
  const stillOn = outcome.trackingLeftOn && message("warning", words.trackingLeftOn);
  if (!left.length && !failure) {
    const byHand =
      check.findings.notices.length > 0 && element("p", {}, words.noticesRemain(check.findings.notices.length));
    const next = element("p", {}, words.reviewInWord);
    return element(
      "div",
      { class: "welcome" },
      tick(),
      heading(words.applied(done)),
      next,
      byHand,
      stillOn,
      button(words.done, actions.start),
    );
  }
  const trouble = new Trouble();
  const list = new List((about) => trouble.attempt(() => check.pointer.show(about)));
  list.show(
    left.map(({ suggestion, fate }) => ({
      about: suggestion,
      caption: words.fates[fate],
      badge: fate === "check" ? words.checkThis : "",
    })),
  );
  const header = element(
    "header",
    {},
    heading(words.appliedSome(done, done + left.length)),
    button(words.checkAgain, again, "link"),
  );
  const why = failure ? failureMessage(failure) : outcome.cancelled && message("info", words.cancelled);
  const summary = element(
    "div",
    { class: "summary" },
    why,
    stillOn,
    done > 0 && element("p", { class: "hint" }, words.reviewInWord),
  );
  const leftTitle =
    left.length > 0 && element("h2", {}, words.notApplied, " ", element("small", {}, words.number(left.length)));
  const footer = element(
    "footer",
    {},
    trouble.view,
    element("p", { class: "hint" }, words.copyHasAll),
    copyButtons(check, trouble.attempt, "primary"),
  );
  return element("div", { class: "screen" }, header, summary, leftTitle, list.view, footer);
}

function tick() {
  return element("span", { class: "logo success" });
}
