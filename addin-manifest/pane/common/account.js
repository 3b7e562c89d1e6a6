import { button, element, fill } from "./dom.js";
import { failureMessage } from "./failure.js";
import { words } from "./language.js";

/** @import { Workspace } from "./workspace.js" */

/**
 * Who is paired, and the way to unpair.
 * @param {Workspace} workspace
 */
export function account({ pairing, server, unpair }) {
  const [name, said] = [element("span", { class: "hint" }), element("div")];
  const update = () => fill(name, server.name && words.pairedAs(server.name));
  const leave = async () => {
    fill(said);
    await unpair().catch((error) => fill(said, failureMessage(error, { unreachable: words.stillPaired })));
  };
  pairing.addEventListener("paired", update);
  update();
  return element("div", { class: "account" }, name, button(words.unpair, leave, "link"), said);
}
