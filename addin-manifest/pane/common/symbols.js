// Word and PDFs give a symbol font's characters as private-use code points, which a browser shows as boxes.

const FIRST = 0xf020;
// The Symbol font's own order, from its code 0x20 on.
const SYMBOL_FONT = [
  " !∀#∃%&∋()∗+,−./0123456789:;<=>?",
  "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
  "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼•",
  "•".repeat(32),
  "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
  "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
  "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪•⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭•",
].join("");
/** @type {Record<string, string>} Word's usual bullets and tick boxes, which come from Wingdings. */
const BULLETS = {
  "\uf06c": "●",
  "\uf06e": "■",
  "\uf06f": "□",
  "\uf075": "◆",
  "\uf076": "❖",
  "\uf0a7": "▪",
  "\uf0a8": "☐",
  "\uf0d8": "➢",
  "\uf0fc": "✓",
  "\uf0fe": "☑",
};

/**
 * The font is not known here. A symbol that starts a line is taken for a bullet, and any other for the Symbol font's.
 * @param {string} text
 */
export function withSymbols(text) {
  return text
    .replace(/(^|[\n\v\f])([ \t]*)([\uf020-\uf0ff])/g, (_, end, blanks, sign) => end + blanks + (BULLETS[sign] ?? sign))
    .replace(/[\uf020-\uf0ff]/g, (sign) => SYMBOL_FONT[sign.charCodeAt(0) - FIRST]);
}
