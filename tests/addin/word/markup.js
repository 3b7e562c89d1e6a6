// Small helpers over WordprocessingML.

export const W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const USER = "Word user";
let lastId = 900_000;

/** @param {Element | null | undefined} parent @param {string} name */
export function child(parent, name) {
  for (let each = parent?.firstElementChild; each; each = each.nextElementSibling)
    if (each.localName === name) return each;
  return null;
}

/** @param {Element} beside Any element of the document. @param {string} name @param {(Node | string)[]} content */
export function make(beside, name, ...content) {
  const made = beside.ownerDocument.createElementNS(W, `w:${name}`);
  made.append(...content);
  return made;
}

/** @param {Element} beside @param {string} name @param {Node[]} content */
export function revision(beside, name, ...content) {
  const made = make(beside, name, ...content);
  for (const [key, value] of Object.entries({ id: ++lastId, author: USER, date: "2026-01-01T00:00:00Z" })) {
    made.setAttributeNS(W, `w:${key}`, String(value));
  }
  return made;
}

/**
 * A run with the formatting of another.
 * @param {Element} like
 * @param {string} text
 */
export function runLike(like, text) {
  const properties = child(like, "rPr")?.cloneNode(true);
  return make(like, "r", ...(properties ? [properties] : []), textElement(like, "t", text));
}

/** @param {Element} beside @param {"t" | "delText"} name @param {string} text */
export function textElement(beside, name, text) {
  const made = make(beside, name, text);
  made.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return made;
}

/**
 * A copy of a paragraph with only these characters, and whatever lies between or around their runs.
 * @param {Element} paragraph
 * @param {{text: string, run: Element | null}[]} characters
 */
export function partOf(paragraph, characters) {
  const copy = /** @type {Element} */ (paragraph.cloneNode(true));
  const all = [...paragraph.querySelectorAll("r")];
  const runs = characters.flatMap(({ run }) => run ?? []);
  const [first, last] = [runs[0], runs[runs.length - 1]].map((run) => all.indexOf(run));
  for (const [at, run] of copy.querySelectorAll("r").entries()) {
    const own = at === first || at === last ? characters.filter((each) => each.run === all[at]) : [];
    if (at < first || at > last) run.remove();
    else if (own.length) run.querySelector("t, delText")?.replaceChildren(own.map(({ text }) => text).join(""));
  }
  for (const each of [...copy.children]) if (!each.matches("pPr, r, :has(r)")) each.remove();
  return copy;
}

/** @param {Element | null | undefined} element */
export function isUsersInsertion(element) {
  return element?.localName === "ins" && element.getAttributeNS(W, "author") === USER;
}

const ORDER = ["spacing", "ind", "contextualSpacing", "jc", "outlineLvl", "rPr", "sectPr", "pPrChange"];

/**
 * A child of the paragraph's `w:pPr`, made in its proper place if need be.
 * @param {Element} paragraph
 * @param {string} name
 */
export function setting(paragraph, name) {
  const properties = propertiesOf(paragraph);
  const later = [...properties.children].find(({ localName }) => ORDER.indexOf(localName) > ORDER.indexOf(name));
  return child(properties, name) ?? properties.insertBefore(make(paragraph, name), later ?? null);
}

/** @param {Element | null} properties A `w:pPr`. Its children, but for those that belong to the mark. */
export function settingsIn(properties) {
  return [...(properties?.children ?? [])].filter(
    ({ localName }) => !["rPr", "sectPr", "pPrChange"].includes(localName),
  );
}

/**
 * As Word does, whether the mark is deleted or its deletion accepted: the settings of the later paragraph survive.
 * @param {Element} first
 * @param {Element} second
 */
export function mergeParagraphs(first, second) {
  const content = [...first.children].filter(({ localName }) => localName !== "pPr");
  const properties = child(second, "pPr");
  second.prepend(...(properties ? [properties] : []), ...content);
  first.remove();
}

/** @param {Element} paragraph */
export function propertiesOf(paragraph) {
  return child(paragraph, "pPr") ?? paragraph.insertBefore(make(paragraph, "pPr"), paragraph.firstChild);
}
