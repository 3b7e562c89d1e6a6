// The web page: any number of files, each checked and reviewed in its own tab.

import { button, element, fill, logo, present, useTheme } from "../common/dom.js";
import { useLanguage, words } from "../common/language.js";
import { codeIn, Pairing } from "../common/pairing.js";
import { Workspace } from "../common/workspace.js";
import { FileBar } from "./files.js";
import { acceptDrops, Intake } from "./intake.js";
import { invite } from "./invitation.js";
import { Upload } from "./upload.js";

/** @import { Review } from "../common/review.js" */

class Page {
  #workspace;
  #main = element("main");
  #intake;
  #files;
  /** @type {WeakMap<Review, Upload>} */
  #uploads = new WeakMap();

  /** @param {Element} app @param {Workspace} workspace */
  constructor(app, workspace) {
    this.#workspace = workspace;
    this.#intake = new Intake(workspace);
    this.#files = new FileBar(workspace);
    const brand = element("span", { class: "brand" }, logo(), "linemend");
    const toWord = button(words.useInWord, () => invite(workspace), "quiet");
    fill(app, element("header", {}, brand, toWord), this.#files.view, this.#main);
    acceptDrops((files) => this.#intake.add(files));
    workspace.addEventListener("change", () => this.#update());
    this.#update();
  }

  #update() {
    const { open } = this.#workspace;
    const shown = open ? this.#uploadOf(open) : this.#intake;
    this.#files.update();
    shown.update();
    if (!shown.view.isConnected) present(this.#main, shown.view);
  }

  /** @param {Review} review */
  #uploadOf(review) {
    const upload = this.#uploads.get(review) ?? new Upload(this.#workspace, review);
    this.#uploads.set(review, upload);
    return upload;
  }
}

async function open() {
  useLanguage(navigator.languages);
  useTheme(null);
  const link = location.hash;
  if (link) history.replaceState(null, "", location.pathname); // Keeps the code out of bookmarks and shared links.
  addEventListener("hashchange", () => codeIn(location.hash) && location.reload());
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const pairing = new Pairing(app);
  await pairing.connect(link);
  new Page(app, new Workspace(pairing, "page"));
}

open();
