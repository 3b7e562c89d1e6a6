import { button, element, heading } from "../common/dom.js";
import { words } from "../common/language.js";
import { Trouble } from "../common/trouble.js";

/** @import { Workspace } from "../common/workspace.js" */

/**
 * Shows how to get the add-in, with a fresh code to pair it or another device.
 * @param {Workspace} workspace
 */
export function invite({ server, pairing }) {
  const pairAgain = () => {
    dialog.close();
    return pairing.renew();
  };
  const trouble = new Trouble({ pairAgain });
  trouble.attempt(async () => {
    const { code, expires_in } = await server.pairingCode();
    const use = element("p", {}, words.pairWith(Math.round(expires_in / 60)));
    return element("div", { class: "trouble" }, use, element("code", { class: "code" }, code));
  });
  const manifest = element("a", { href: "manifest.xml", download: "linemend.xml" }, words.saveManifest);
  const close = button(words.close, () => dialog.close());
  const dialog = element(
    "dialog",
    { "aria-label": words.useInWord },
    heading(words.useInWord),
    element("p", {}, words.wordSteps),
    manifest,
    trouble.view,
    close,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
