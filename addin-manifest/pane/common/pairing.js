// Gets a token once, and remembers it.

import { element, fill, heading, logo, present } from "./dom.js";
import { Failure, failedWith, failureMessage } from "./failure.js";
import { words } from "./language.js";
import { Server } from "./server.js";

export class Pairing {
  #key;
  #view;

  /** @param {Element} view Where to ask. @param {string} partition Office's name for this host's share of storage. */
  constructor(view, partition = "") {
    this.#key = `${partition}linemend.token`;
    this.#view = view;
  }

  /**
   * Uses the remembered token, or else the code in `link`, or else asks.
   * @param {string} link
   */
  async connect(link = "") {
    const server = new Server(this.#remembered() ?? "");
    // A server that is only down has not refused the token, so that is no reason to ask again.
    if (server.token && !(await refuses(server).catch(() => false))) return server;
    if (!codeIn(link)) return this.ask();
    return this.#pair(link).catch((error) => this.ask(error));
  }

  /** @param {unknown} [error] Why. @returns {Promise<Server>} */
  ask(error) {
    const field = element("input", {
      id: "code",
      required: true,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    const trouble = element("div", {}, Boolean(error) && failureMessage(error));
    const submit = element("button", { class: "button primary" }, words.pair);
    const label = element("label", { for: "code" }, words.codeLabel);
    const help = element("p", { class: "hint" }, words.needCode, " ", element("code", {}, "linemend token pair"));
    const intro = element("p", {}, words.pairIntro);
    const form = element(
      "form",
      { class: "welcome" },
      logo(),
      heading(words.pairTitle),
      intro,
      label,
      field,
      trouble,
      submit,
      help,
    );
    present(this.#view, form);
    return new Promise((resolve) => {
      form.addEventListener("submit", async (event) => {
        event.preventDefault();
        submit.disabled = true;
        await this.#pair(field.value).then(resolve, (failure) => fill(trouble, failureMessage(failure)));
        submit.disabled = false;
        field.select();
      });
    });
  }

  /** @param {string} typed A code, a link that holds one, or a token. */
  async #pair(typed) {
    const entered = codeIn(typed) ?? typed.normalize("NFKC").trim(); // An input method may have typed it full-width.
    if (!/^[ -~]+$/.test(entered)) throw new Failure("bad_code");
    const server = new Server(entered);
    if (await refuses(server)) await server.redeem(entered);
    try {
      localStorage.setItem(this.#key, server.token);
    } catch {
      // Storage is blocked, as in some private windows. The pairing then lasts until this view closes.
    }
    return server;
  }

  forget = () => {
    try {
      localStorage.removeItem(this.#key);
    } finally {
      location.reload();
    }
  };

  #remembered() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }
}

/** @param {string} link */
function codeIn(link) {
  return /#code=([\w-]+)/.exec(link)?.[1];
}

/** @param {Server} server */
async function refuses(server) {
  try {
    await server.limits();
    return false;
  } catch (error) {
    if (failedWith(error, "unauthorized")) return true;
    throw error;
  }
}
