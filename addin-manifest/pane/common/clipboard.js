import { element } from "./dom.js";
import { Failure } from "./failure.js";

/** @param {Promise<string>} coming Safari allows copying only at the click, so the text is promised then. */
export async function copy(coming) {
  const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
  blob.catch(() => {}); // The same failure is thrown below.
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    // There is no `navigator.clipboard` over plain HTTP on a local network, and Word on the web may refuse it.
    const field = element("textarea", { class: "unseen" }, await coming);
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) throw new Failure("cannot_copy");
  }
}
