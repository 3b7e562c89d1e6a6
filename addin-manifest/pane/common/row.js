// How one suggestion or notice looks in a list.

import { percent } from "./choices.js";
import { element } from "./dom.js";
import { deletesMark, readable } from "./edits.js";
import { words } from "./language.js";

/** @typedef {{about: Suggestion | Notice, caption: string, badge?: string}} Row */

const MOVED_HERE = "↰";

/** @param {string} deleted What stands for it: the same signs that Word shows. */
function signs(deleted) {
  return readable(deleted)
    .replaceAll("\n", "¶")
    .replace(/[\v\f]/g, "↵")
    .replaceAll("\u00ad", "-")
    .replace(/^\s+|\s+(?=[¶↵]|$)/g, "·");
}

/** @param {Row} row @param {boolean} tickable */
export function rowElement({ about, caption, badge }, tickable) {
  const suggestion = "edits" in about ? about : null;
  const details = element(
    "span",
    { class: "details" },
    element("span", { class: "caption" }, badge && element("span", { class: "badge" }, badge), caption),
    about.page ? element("span", { class: "page" }, words.page(about.page)) : null,
    suggestion && tickable && confidence(suggestion),
  );
  const body = element("button", { type: "button", class: "body", tabindex: -1 }, excerpt(about), details);
  const name = [...body.querySelectorAll("bdi, .caption, .confidence")].map((part) => part.textContent).join(" / ");
  const tick =
    tickable && element("label", {}, element("input", { type: "checkbox", tabindex: -1, "aria-label": name }));
  return element("div", { class: `row ${suggestion?.kind ?? ""}`, role: "listitem" }, tick, body);
}

/** @param {Suggestion} suggestion */
function confidence(suggestion) {
  const look = suggestion.sure ? "confidence" : "confidence doubtful";
  return element("span", { class: look, title: words.confidence }, `${percent(suggestion)}%`);
}

/** @param {Suggestion | Notice} about */
function excerpt(about) {
  const context = about.excerpt;
  const before = side("before", context.before);
  const after = side("after", context.after);
  if (!("edits" in about)) return element("span", { class: "excerpt" }, before, after);
  const [edit] = about.edits;
  if (about.kind === "furniture")
    return element("span", { class: "excerpt" }, side("after removed", edit.delete.trim()));
  if (about.kind !== "join" && about.kind !== "move")
    return element("span", { class: "excerpt line" }, context.before && before, signFor(edit), context.after && after);
  const hyphen = /^[-\u00ad\u2010\u2011]/.exec(edit.delete)?.[0] ?? "";
  const kept = hyphen && context.before.endsWith(hyphen) ? context.before.slice(0, -1) : context.before;
  const cut = sign(signs(hyphen) + (about.kind === "move" ? MOVED_HERE : breakSign(edit)));
  return element("span", { class: "excerpt" }, element("span", { class: "line" }, side("before", kept), cut), after);
}

/** @param {Edit} edit */
function breakSign(edit) {
  return deletesMark(edit) && !/[\v\f]/.test(edit.delete) ? "¶" : "↵";
}

/**
 * What the edit deletes, or else what it adds.
 * @param {Edit} edit
 */
export function signFor(edit) {
  if (edit.move_from) return sign(signs(edit.delete) + MOVED_HERE);
  return edit.delete ? sign(signs(edit.delete)) : sign(signs(edit.insert), "added");
}

/** @param {string} look @param {string} text */
function side(look, text) {
  return element("span", { class: look }, element("bdi", {}, readable(text)));
}

/** @param {string} text */
export function sign(text, look = "") {
  return element("span", { class: `sign ${look}`, "aria-hidden": "true" }, text);
}
