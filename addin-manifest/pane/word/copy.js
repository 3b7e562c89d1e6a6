// The server's tracked copy, for whatever the pane cannot do in the open document.

import { button, element, message } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { words } from "../common/language.js";
import { hasRanges, openInBrowser, withDocument } from "./word.js";

/** @import { Server } from "../common/server.js" */

/**
 * @param {Server} server
 * @param {Result} result
 * @param {(action: () => Promise<unknown>) => Promise<void>} attempt Shows a failure.
 * @param {"" | "primary"} look
 */
export function copyButtons(server, { findings, choices }, attempt, look = "") {
  const options = () => ({ only: choices.ids, as_docx: true });
  const openCopy = async () => openAsNew(await server.copy(findings.job, options()));
  const downloadCopy = async () => downloadFrom(await server.link(findings.job, options()));
  const open = hasRanges() && button(words.openCopy, () => attempt(openCopy), look);
  const download = button(words.downloadCopy, () => attempt(downloadCopy), open ? "" : look);
  return element("div", { class: "buttons" }, open, download);
}

/** @param {Blob} docx */
export async function openAsNew(docx) {
  const encoded = await base64(docx);
  await withDocument((word) => word.openNew(encoded)).catch((error) => {
    throw new Failure("cannot_open", "", error.cause);
  });
}

/** @param {string} href */
function downloadFrom(href) {
  openInBrowser(href);
  // A browser may block the new window, and does not say so.
  return message("info", element("a", { href, target: "_blank", rel: "noopener" }, words.noDownload));
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1]);
    reader.onerror = () => reject(reader.error);
  });
}
