// A paragraph's indents, spacing and alignment, read through its styles.

import { child, make, propertiesOf, revision, setting, settingsIn, W } from "./markup.js";

/** @type {Record<string, [string, string]>} */
const LENGTHS = {
  leftIndent: ["ind", "left"],
  rightIndent: ["ind", "right"],
  firstLineIndent: ["ind", "firstLine"],
  spaceBefore: ["spacing", "before"],
  spaceAfter: ["spacing", "after"],
  lineSpacing: ["spacing", "line"],
};
const ALIGNMENTS = /** @type {const} */ ([
  ["left", "Left"],
  ["center", "Centered"],
  ["right", "Right"],
  ["both", "Justified"],
]);

export class Layouts {
  #styles;
  #defaults;

  /** @param {Document} styles */
  constructor(styles) {
    this.#styles = new Map(
      [...styles.querySelectorAll("style")].map((style) => [style.getAttributeNS(W, "styleId"), style]),
    );
    this.#defaults = styles.querySelector("pPrDefault");
  }

  /** @param {Element} paragraph @param {string} name @returns {string | number | undefined} */
  read(paragraph, name) {
    const stated = (/** @type {string} */ tag) => this.#stated(paragraph, tag);
    if (name === "alignment")
      return ALIGNMENTS.find(([written]) => written === (value(stated("jc")[0]) ?? "left"))?.[1];
    const [tag, key] = LENGTHS[name];
    for (const each of stated(tag)) {
      if (key === "firstLine" && each.hasAttributeNS(W, "hanging"))
        return -Number(each.getAttributeNS(W, "hanging")) / 20;
      if (each.hasAttributeNS(W, key)) return Number(each.getAttributeNS(W, key)) / 20;
    }
    return 0;
  }

  /** @param {Element} paragraph @param {string} tag Its own first, then those that it inherits. */
  #stated(paragraph, tag) {
    const style = value(child(child(paragraph, "pPr"), "pStyle")) ?? "Normal";
    return [paragraph, ...this.#ancestry(style), this.#defaults].flatMap(
      (each) => child(child(each, "pPr"), tag) ?? [],
    );
  }

  /** @param {Element} paragraph Setting an indent in points then does nothing. */
  #isIndentedInCharacters(paragraph) {
    const attributes = this.#stated(paragraph, "ind").flatMap((indent) => [...indent.attributes]);
    return attributes.some(({ localName, value }) => localName.endsWith("Chars") && value !== "0");
  }

  /** @param {string | null | undefined} id @returns {Element[]} */
  #ancestry(id) {
    const style = this.#styles.get(id ?? "");
    return style ? [style, ...this.#ancestry(value(child(style, "basedOn")))] : [];
  }

  /**
   * @param {Element} paragraph
   * @param {string} name
   * @param {string | number} to
   * @param {boolean} tracked
   */
  write(paragraph, name, to, tracked) {
    if (tracked) noteFormerSettings(paragraph);
    if (typeof to === "string") {
      return setting(paragraph, "jc").setAttributeNS(W, "w:val", ALIGNMENTS.find(([, read]) => read === to)?.[0] ?? "");
    }
    const [tag, key] = LENGTHS[name];
    if (tag === "ind" && this.#isIndentedInCharacters(paragraph)) return;
    const element = setting(paragraph, tag);
    if (key === "line") element.setAttributeNS(W, "w:lineRule", "auto");
    const hangs = key === "firstLine" && to < 0;
    if (key === "firstLine") element.removeAttributeNS(W, hangs ? key : "hanging");
    element.setAttributeNS(W, `w:${hangs ? "hanging" : key}`, String(Math.round((hangs ? -to : to) * 20)));
  }
}

/** @param {Element} from @param {Element} to @param {boolean} tracked */
export function copySettings(from, to, tracked) {
  const [given, own] = [from, to].map((paragraph) => settingsIn(child(paragraph, "pPr")));
  if (given.length === own.length && given.every((each, at) => each.isEqualNode(own[at]))) return;
  if (tracked) noteFormerSettings(to);
  for (const each of own) each.remove();
  propertiesOf(to).prepend(...given.map((each) => each.cloneNode(true)));
}

/** @param {Element} paragraph */
function noteFormerSettings(paragraph) {
  const properties = propertiesOf(paragraph);
  if (child(properties, "pPrChange")) return;
  const former = settingsIn(properties).map((each) => each.cloneNode(true));
  properties.append(revision(paragraph, "pPrChange", make(paragraph, "pPr", ...former)));
}

/** @param {Element | null | undefined} element */
function value(element) {
  return element?.getAttributeNS(W, "val");
}
