// Gets a token of this device's own, and remembers it until the user unpairs.

import { button, element, fill, heading, logo, message, present } from "./dom.js";
import { Failure, failedWith, failureMessage } from "./failure.js";
import { words } from "./language.js";
import { Server } from "./server.js";
import { Stored } from "./storage.js";

export class Pairing extends EventTarget {
  #remembered;
  #app;

  /** @param {HTMLElement} app Hidden while this asks. @param {string} partition Office's name for its storage. */
  constructor(app, partition = "") {
    super();
    this.#remembered = new Stored("localStorage", `${partition}linemend.token`);
    this.#app = app;
    this.server = new Server(this.#remembered.text);
  }

  /**
   * Uses the remembered token, or else the code in `link`, or else asks.
   * @param {string} link
   */
  async connect(link = "") {
    const code = codeIn(link);
    // A server that is only down has not refused the token, so that is no reason to ask again.
    if (this.server.token && !(await refuses(this.server).catch(() => false))) {
      // Whoever made the link could read what is sent under it, so it never replaces a pairing unasked.
      if (code) await this.#ask(message("warning", words.alreadyPaired(this.server.name)), words.keepPairing, code);
    } else if (code) {
      await this.#pair(code).catch((error) => this.#ask(failureMessage(error)));
    } else {
      await this.#ask();
    }
  }

  /** Whether the user did pair again. */
  renew = () => this.#ask(null, words.back);

  /** Fails, and stays paired, unless the server has made the token useless. Ends when the user has paired anew. */
  async unpair() {
    await this.server.unpair().catch((error) => failedWith(error, "unauthorized") || Promise.reject(error));
    this.server.token = "";
    this.#remembered.text = "";
    await this.#ask();
  }

  /** @param {Node | null} note @param {string} leave The label of a way out, if there is one. */
  async #ask(note = null, leave = "", code = "") {
    const form = new PairingForm(note, code);
    const holder = element("div");
    this.#app.hidden = true;
    this.#app.after(holder);
    /** @type {boolean} */
    const paired = await new Promise((resolve) => {
      form.onSubmit((typed) => this.#pair(typed).then(() => resolve(true)));
      if (leave) form.submit.after(button(leave, () => resolve(false)));
      present(holder, form.view);
    });
    holder.remove();
    this.#app.hidden = false;
    return paired;
  }

  /** @param {string} typed A code, a link that holds one, or a token. */
  async #pair(typed) {
    const entered = codeIn(typed) ?? typed.normalize("NFKC").trim(); // An input method may have typed it full-width.
    if (!/^[ -~]+$/.test(entered)) throw new Failure("bad_code");
    // A typed token is exchanged as well, so that unpairing can revoke this device alone.
    const giver = new Server(entered);
    const token = await giver.redeem((await refuses(giver)) ? entered : (await giver.pairingCode()).code);
    if (this.server.token) this.server.unpair().catch(() => {});
    this.server.token = token;
    this.#remembered.text = token;
    await this.server.introduce().catch(() => {}); // The code is spent, so its token must be kept whatever happens now.
    this.dispatchEvent(new Event("paired"));
  }
}

class PairingForm {
  submit = element("button", { class: "button primary" }, words.pair);
  #field = element("input", {
    id: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #said = element("div");

  /** @param {Node | null} note @param {string} code */
  constructor(note, code) {
    this.#field.value = code;
    fill(this.#said, note);
    this.view = element(
      "form",
      { class: "welcome" },
      logo(),
      heading(words.pairTitle),
      element("p", {}, words.pairIntro),
      element("label", { for: "code" }, words.codeLabel),
      this.#field,
      this.#said,
      this.submit,
      element("p", { class: "hint" }, words.needCode, " ", element("code", {}, "linemend token pair")),
    );
  }

  /** @param {(typed: string) => Promise<void>} pair */
  onSubmit(pair) {
    this.view.addEventListener("submit", async (event) => {
      event.preventDefault();
      this.submit.disabled = true;
      await pair(this.#field.value).catch((failure) => fill(this.#said, failureMessage(failure)));
      this.submit.disabled = false;
      this.#field.select();
    });
  }
}

/** @param {string} link */
export function codeIn(link) {
  return /#code=([\w-]+)/.exec(link)?.[1];
}

/** @param {Server} server */
async function refuses(server) {
  try {
    await server.introduce();
    return false;
  } catch (error) {
    if (failedWith(error, "unauthorized")) return true;
    throw error;
  }
}
