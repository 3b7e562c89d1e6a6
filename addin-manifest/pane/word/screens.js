// The pane's start, and its list of suggestions.

import { account } from "../common/account.js";
import { Checklist, storyOf } from "../common/checklist.js";
import { button, element, heading, logo, message } from "../common/dom.js";
import { words } from "../common/language.js";
import { generalWarnings, titleOf } from "../common/notices.js";
import { applicable, isForCopyOnly } from "./apply.js";
import { copyButtons } from "./copy.js";
import { Pointer } from "./show.js";
import { canTrack, hasRanges, isReadOnly } from "./word.js";

/** @import { Review } from "../common/review.js" */
/** @import { Trouble } from "../common/trouble.js" */
/** @import { Pane } from "./main.js" */

/** @param {Pane} pane @param {Node} [failure] */
export function startScreen(pane, failure) {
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
    failure ?? example,
    button(words.checkDocument, () => pane.check(false), "primary"),
    hasRanges() && button(words.checkSelection, () => pane.check(true)),
    pane.workspace.server.limits?.lexicon && button(words.findWord, pane.findWord),
    element("p", { class: "hint" }, words.privacy(location.host)),
    account(pane.workspace),
    hasRanges() && button(words.selfTest.title, pane.selfTest.start, "link"),
  );
}

/** @param {Review} review @param {Result} result @param {Pane} pane */
export function reviewScreen(review, result, pane) {
  const { findings } = result;
  if (!findings.suggestions.length && !findings.notices.length) {
    const nothing = review.record.word?.selectionOnly ? words.nothingInSelection : words.nothingInDocument;
    return successScreen(words.nothingTitle, element("p", {}, nothing), button(words.back, pane.start));
  }
  const trouble = pane.trouble();
  const pointer = new Pointer(findings.paragraphs);
  const checklist = new Checklist(
    result,
    review.record.view,
    (about) => trouble.attempt(() => pointer.show(about)),
    (suggestion) => (isForCopyOnly(suggestion) ? words.copyOnly(storyOf(suggestion) || words.movedText) : ""),
  );
  const header = element("header", {}, heading(titleOf(findings)), button(words.startOver, pane.start, "link"));
  const toPage = () => element("a", { href: "../", target: "_blank", rel: "noopener" }, words.reflowOnPage);
  const controls = findings.suggestions.length ? applyControls(review, result, pane, trouble) : [];
  const footer = element("footer", {}, generalWarnings(findings.notices, toPage), trouble.view, ...controls);
  return element("div", { class: "screen" }, header, checklist.view, footer);
}

/** @param {Review} review @param {Result} result @param {Pane} pane @param {Trouble} trouble */
function applyControls(review, result, pane, trouble) {
  const obstacle = (!canTrack() && words.oldWord) || (isReadOnly() && words.readOnly);
  const copies = copyButtons(review.server, result, trouble.attempt, obstacle ? "primary" : "");
  const apply = button("", () => pane.apply(review, result), "primary");
  const update = () => {
    const { chosen } = result.choices;
    const count = applicable(chosen).length;
    apply.textContent = words.apply(count);
    apply.disabled = !count;
    for (const each of copies.querySelectorAll("button")) each.disabled = !chosen.length;
  };
  result.choices.addEventListener("change", update);
  update();
  const { word } = review.record;
  const bodyOnly = word?.bodyOnly && message("info", words.bodyOnly);
  if (obstacle) return [message("info", obstacle), bodyOnly, copies];
  return [word?.revised && message("warning", words.hasRevisions), bodyOnly, apply, copies];
}

/** @param {string} title @param {(Node | false)[]} content */
export function successScreen(title, ...content) {
  return element("div", { class: "welcome" }, element("span", { class: "logo success" }), heading(title), ...content);
}
