// What Word makes of the paragraphs in XML that is inserted.

import { W } from "./markup.js";

/**
 * A style or a list that the package does not define is dropped.
 * @param {string} xml Flat OPC.
 * @param {Document} target
 * @param {Setup["insertingXml"]} fault
 */
export function importedParagraphs(xml, target, fault) {
  const given = new DOMParser().parseFromString(xml, "application/xml");
  const all = [...given.querySelectorAll("body > p")].map((paragraph) => target.importNode(paragraph, true));
  const defines = (/** @type {string} */ selector, /** @type {Element} */ reference) =>
    given.querySelector(`${selector}="${reference.getAttributeNS(W, "val")}"]`);
  for (const paragraph of all) {
    const [style, list] = ["pStyle", "numId"].map((name) => paragraph.querySelector(name));
    if (style && !defines("style[*|styleId", style)) style.remove();
    if (list && list.getAttributeNS(W, "val") !== "0" && !defines("num[*|numId", list)) list.parentElement?.remove();
    if (fault === "startsNewList") list?.setAttributeNS(W, "w:val", "999");
    if (fault === "losesSettings") paragraph.querySelector("pPr")?.remove();
  }
  return fault === "addsParagraph" ? all : all.slice(0, -1);
}
