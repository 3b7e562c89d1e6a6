// Sets up `Office` and `Word` for the pane, and `standIn` for the tests.

import { Batch, traffic } from "./batch.js";
import { Editor, officeError } from "./editor.js";
import { WordDocument } from "./objects.js";
import { Package } from "./package.js";
import { User } from "./user.js";
import { fromBase64, unzip } from "./zip.js";

/** @typedef {(result: {status: string, value?: unknown, error?: Office.Error}) => void} Callback */

export async function install() {
  const { setup } = /** @type {{setup: Setup}} */ (/** @type {unknown} */ (window));
  const editor = new Editor(new Package(await unzip(fromBase64(setup.docx))), setup);
  const user = new User(editor, traffic);
  const names = (/** @type {string[]} */ ...all) => Object.fromEntries(all.map((name) => [name, name]));
  /** @satisfies {Partial<Record<keyof typeof Office, unknown>>} */
  const office = {
    context: contextFor(editor, user),
    HostType: names("Word"),
    FileType: names("Compressed"),
    PlatformType: names("PC", "Mac", "iOS", "OfficeOnline"),
    DocumentMode: names("ReadOnly", "ReadWrite"),
    AsyncResultStatus: names("Succeeded", "Failed"),
  };
  Object.assign(Office, office);
  Object.assign(window, {
    standIn: user,
    Word: { run: (/** @type {any[]} */ ...given) => run(editor, user, given.pop(), given.pop()) },
  });
  Object.assign(history, { pushState: null, replaceState: null });
  return { host: "Word" };
}

/** @param {Editor} editor @param {User} user @returns {Partial<Record<keyof Office.Context, unknown>>} */
function contextFor(editor, user) {
  const { language = "en-US", platform = "PC", apiVersion = "1.9", background, readOnly } = editor.setup;
  /** @type {Office.RequirementSetSupport} */
  const requirements = {
    isSetSupported: (name, version = "1.1") =>
      name === "WordApi" ? String(version) <= apiVersion : platform !== "OfficeOnline",
  };
  /** @type {Pick<Office.UI, "openBrowserWindow">} */
  const ui = { openBrowserWindow: (url) => user.browserWindows.push(url) };
  return {
    displayLanguage: language,
    platform,
    diagnostics: { host: "Word", platform, version: "stand-in" },
    requirements,
    ui: platform === "OfficeOnline" ? {} : ui,
    officeTheme: background && { bodyBackgroundColor: background },
    document: {
      url: "C:\\Documents\\Report.docx",
      mode: readOnly ? "ReadOnly" : "ReadWrite",
      getFileAsync: getFile.bind(null, editor, user),
    },
  };
}

/**
 * @param {Editor} editor
 * @param {User} user
 * @param {string} _
 * @param {Office.GetFileOptions} options
 * @param {Callback} done
 */
async function getFile(editor, user, _, { sliceSize = 4_194_304 }, done) {
  const refuse = (/** @type {number} */ code) =>
    done({ status: "Failed", error: { code, name: "Error", message: `Error ${code}` } });
  if (editor.setup.pdfOpenedDirectly || user.openFiles === 2) return refuse(5001);
  if (sliceSize > (editor.setup.platform === "iOS" ? 65_536 : 4_194_304)) return refuse(6014);
  user.openFiles++;
  traffic.exports++;
  const bytes = await editor.docx.zipped();
  /** @satisfies {Record<keyof Office.File, unknown>} */
  const file = {
    size: bytes.length,
    sliceCount: Math.ceil(bytes.length / sliceSize),
    getSliceAsync: (/** @type {number} */ at, /** @type {Callback} */ sliced) =>
      sliced({
        status: "Succeeded",
        value: { data: Array.from(bytes.subarray(at * sliceSize, (at + 1) * sliceSize)) },
      }),
    closeAsync: (/** @type {Callback} */ closed) => {
      user.openFiles--;
      closed({ status: "Succeeded" });
    },
  };
  done({ status: "Succeeded", value: file });
}

/**
 * @param {Editor} editor
 * @param {User} user
 * @param {(context: StandIn<Word.RequestContext, "document" | "application" | "sync">) => Promise<unknown>} work
 * @param {{batch: Batch}} [earlier] An object whose context is used again.
 */
async function run(editor, user, work, earlier) {
  const batch = earlier?.batch ?? new Batch(editor);
  Object.assign(batch, { ended: false, runs: batch.runs + 1, ranges: 0 });
  /** @type {StandIn<Word.Application, "createDocument">} */
  const application = {
    createDocument: (base64 = "") => ({
      open: () =>
        batch.later("1.3", () => {
          if (editor.setup.createDocumentFails) throw officeError("GeneralException");
          user.openedDocuments.push(base64);
        }),
    }),
  };
  try {
    return await work({ document: new WordDocument(batch, { value: null }), application, sync: () => batch.sync() });
  } finally {
    batch.ended = true;
  }
}
