// The linemend server's API.

import { excerptOf } from "./edits.js";
import { Failure } from "./failure.js";

const API = new URL("../../api/v1/", import.meta.url);

export class Server {
  /** @type {Limits | null} As of the latest call to `introduce`. */
  limits = null;
  /** The name of the token that this pairing comes from. */
  name = "";

  /** @param {string} token */
  constructor(token) {
    this.token = token;
  }

  /** Asks for the limits, and whose token this is. Fails with "unauthorized" if the token is no good. */
  async introduce() {
    /** @type {[Limits, {name: string}]} */
    const [limits, { name }] = await Promise.all([this.#get("limits"), this.#get("pairing")]);
    Object.assign(this, { limits, name });
    return limits;
  }

  /** @param {string} code It works once. @returns {Promise<string>} A new token. */
  async redeem(code) {
    return (await this.#ask("pairings", { code })).token;
  }

  /** @returns {Promise<{code: string, expires_in: number}>} */
  pairingCode = () => this.#ask("pairing-codes", {});
  unpair = () => this.#send("pairing", { method: "DELETE" });

  /** @param {string} text @returns {Promise<Match[]>} */
  async searchLexicon(text) {
    return (await this.#ask("lexicon/search", { text })).matches;
  }

  /** @param {File} file @param {JobOptions} options @param {AbortSignal | null} signal @returns {Promise<string>} */
  async submit(file, options, signal) {
    const body = new FormData();
    body.append("file", file);
    for (const [name, value] of Object.entries(options)) if (value) body.append(name, String(value));
    return (await this.#json("jobs", { method: "POST", body, signal })).id;
  }

  /** @param {string} id @param {AbortSignal} signal @returns {Promise<Job>} Within a second, or when it ends. */
  poll = (id, signal) => this.#get(`jobs/${id}?wait=1`, signal);

  /** @param {Job} job A finished one. @param {AbortSignal} signal @returns {Promise<Findings>} */
  async findings({ id, options, summary }, signal) {
    const [{ suggestions, notices }, { paragraphs }, limits] = await Promise.all([
      this.#get(`jobs/${id}/suggestions`, signal),
      this.#get(`jobs/${id}/paragraphs`, signal),
      this.limits ?? this.introduce(),
    ]);
    for (const about of [...suggestions, ...notices])
      about.excerpt = excerptOf(about.context, limits.context_characters);
    return { job: id, suggestions, notices, paragraphs, threshold: options.threshold, suffix: summary.suffix };
  }

  /** @param {string} id */
  erase = (id) => this.#send(`jobs/${id}`, { method: "DELETE", keepalive: true });
  /** @param {string[]} jobs @param {number} seconds Until they are erased, unless kept. Works while closing. */
  release = (jobs, seconds) => this.#send("jobs/release", { ...asJson({ jobs, seconds }), keepalive: true });
  /** @param {string[]} jobs */
  keep = (jobs) => this.#send("jobs/keep", asJson({ jobs }));

  /** @param {string} id @param {CopyOptions} options */
  copy = (id, options) => this.#blob(`jobs/${id}/document`, options);
  /** @param {string} id @param {number[]} only @param {boolean} unpunctuated */
  sentences = (id, only, unpunctuated) => this.#blob(`jobs/${id}/sentences`, { only, unpunctuated });
  /** @param {(CopyOptions & {id: string})[]} jobs @param {{name: string, text: string} | null} note */
  archive = (jobs, note) => this.#blob("archives", { jobs, note });
  sample = async () => (await this.#send("word/sample")).blob();

  /** @param {string} id @param {number[]} only @returns {Promise<string>} */
  async text(id, only) {
    return (await this.#ask(`jobs/${id}/text`, { only })).text;
  }

  /**
   * A short-lived address of the copy, for a browser that has no token.
   * @param {string} id
   * @param {CopyOptions} options
   */
  async link(id, options) {
    return new URL((await this.#ask(`jobs/${id}/links`, options)).url, API).href;
  }

  /** @param {string} id @param {AbortSignal} signal @returns {Promise<boolean>} */
  async hasRevisions(id, signal) {
    return (await this.#get(`jobs/${id}/word/revisions`, signal)).revisions;
  }

  /**
   * Sends the document as Word now holds it, with a question about it.
   * @template {keyof WordQuestions} Topic
   * @param {string} id
   * @param {Topic} topic
   * @param {File} file
   * @param {WordQuestions[Topic]["question"]} question
   * @param {AbortSignal} signal
   * @returns {Promise<WordQuestions[Topic]["answer"]>}
   */
  examine(id, topic, file, question, signal) {
    const body = new FormData();
    body.append("file", file);
    body.append("question", new Blob([JSON.stringify(question)]));
    return this.#json(`jobs/${id}/word/${topic}`, { method: "POST", body, signal });
  }

  /** @param {string} path @param {AbortSignal} [signal] */
  #get = (path, signal) => this.#json(path, { signal });
  /** @param {string} path @param {object} json */
  #ask = (path, json) => this.#json(path, asJson(json));

  /** @param {string} path @param {RequestInit} request */
  async #json(path, request) {
    return reached((await this.#send(path, request)).json(), request);
  }

  /** @param {string} path @param {object} json */
  async #blob(path, json) {
    return reached((await this.#send(path, asJson(json))).blob(), {});
  }

  /** @param {string} path @param {RequestInit} request */
  async #send(path, request = {}) {
    const headers = new Headers(request.headers);
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    const response = await reached(fetch(new URL(path, API), { ...request, headers, cache: "no-store" }), request);
    if (response.ok) return response;
    // A proxy in front of the server answers with a page of its own.
    const { error } = await response.json().catch(() => ({}));
    throw new Failure(error?.code ?? (response.status === 413 ? "too_large" : "unreachable"), error?.message);
  }
}

/** @param {object} json @returns {RequestInit} */
function asJson(json) {
  return { method: "POST", body: JSON.stringify(json), headers: { "Content-Type": "application/json" } };
}

/**
 * The connection may break before the answer, or in the middle of it.
 * @template T
 * @param {Promise<T>} transfer
 * @param {RequestInit} request
 */
function reached(transfer, { signal }) {
  return transfer.catch((error) => Promise.reject(signal?.aborted ? error : new Failure("unreachable")));
}
