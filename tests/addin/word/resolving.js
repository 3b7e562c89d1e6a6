// Accept All and Reject All.

import { mergeParagraphs, settingsIn, textElement } from "./markup.js";

/** @param {Element} body @param {boolean} accept */
export function resolveAll(body, accept) {
  const [going, staying] = accept ? ["del", "ins"] : ["ins", "del"];
  for (const change of body.querySelectorAll("pPrChange")) {
    if (!accept) {
      for (const each of settingsIn(change.parentElement)) each.remove();
      change.parentElement?.prepend(...settingsIn(change.firstElementChild));
    }
    change.remove();
  }
  for (const revision of body.querySelectorAll(staying)) revision.replaceWith(...revision.children);
  for (const revision of body.querySelectorAll(going)) {
    const paragraph = revision.matches("pPr > rPr > *") ? revision.closest("p") : null;
    revision.remove();
    if (paragraph?.nextElementSibling) mergeParagraphs(paragraph, paragraph.nextElementSibling);
  }
  for (const text of body.querySelectorAll("delText")) text.replaceWith(textElement(text, "t", text.textContent));
}
