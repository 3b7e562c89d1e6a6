// The open document as a file, with its unsaved edits.

import { Failure } from "../common/failure.js";
import { address, readFile, withDocument } from "./word.js";

/**
 * Word refuses to hand over a PDF that it opened directly, but may still give the XML of its body.
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function exported(signal, onProgress = () => {}) {
  const [stem, suffix] = documentName();
  try {
    return { file: new File([await readFile(signal, onProgress)], stem + suffix), bodyOnly: false };
  } catch (refusal) {
    signal.throwIfAborted();
    const xml = await withDocument((word) => word.ooxml(word.body())).catch(() => {
      throw new Failure("cannot_export", "", refusal);
    });
    return { file: new File([xml], `${stem}.xml`), bodyOnly: true };
  }
}

function documentName() {
  const path = /^https?:/.test(address()) ? decoded(address().split("?")[0]) : address();
  const [, stem, suffix] = /([^\\/]*?)(\.[^.\\/]*)?$/.exec(path) ?? [];
  return [stem || "document", /^\.do[ct][xm]$/i.test(suffix) ? suffix : ".docx"];
}

/** @param {string} path */
function decoded(path) {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
