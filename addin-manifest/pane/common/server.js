// The linemend server's API.

import { excerptOf } from "./edits.js";
import { Failure } from "./failure.js";

const API = new URL("../../api/v1/", import.meta.url);
const PATIENCE = 4; // Polls in a row that may fail, as when the server restarts or a phone changes network.
const PAUSE_MS = 750;
const SMALL_BYTES = 5_000_000;

export class Server {
  /** As of the latest call to `limits`. */
  hasLexicon = false;

  /** @param {string} token */
  constructor(token) {
    this.token = token;
  }

  /**
   * Takes the token that a single-use code buys.
   * @param {string} code
   */
  async redeem(code) {
    this.token = (await (await this.#post("pairings", { code })).json()).token;
    await this.limits().catch(() => {}); // The code is spent, so its token must be kept whatever happens now.
  }

  /** @returns {Promise<{code: string, expires_in: number}>} */
  async pairingCode() {
    return (await this.#post("pairing-codes", {})).json();
  }

  /**
   * Fails with "unauthorized" if the token is no good.
   * @returns {Promise<{upload_bytes: number, context_characters: number, lexicon: boolean}>}
   */
  async limits() {
    const limits = await (await this.#send("limits")).json();
    this.hasLexicon = limits.lexicon;
    return limits;
  }

  /** @param {string} text @returns {Promise<Match[]>} */
  async searchLexicon(text) {
    return (await (await this.#post("lexicon/search", { text })).json()).matches;
  }

  /**
   * Uploads a file and waits for the result. The job is erased if it fails, or whenever `signal` aborts.
   * @param {File} file
   * @param {AbortSignal} signal
   * @param {(share: number | null) => void} onProgress `null` while queued.
   * @param {string} [encoding]
   * @returns {Promise<Findings>}
   */
  async check(file, signal, onProgress, encoding) {
    const { upload_bytes, context_characters } = await this.limits();
    if (file.size > upload_bytes) throw new Failure("too_large");
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(new Failure("unreadable")));
    const body = new FormData();
    body.append("file", file);
    if (encoding) body.append("encoding", encoding);
    // A small upload is left to finish, because only its answer tells which job to erase.
    const upload = { method: "POST", body, signal: file.size > SMALL_BYTES ? signal : null };
    const { id } = await (await this.#send("jobs", upload)).json();
    signal.addEventListener("abort", () => this.#erase(id));
    try {
      const { summary, options } = await this.#finished(id, signal, onProgress);
      const read = async (/** @type {string} */ part) => (await this.#send(`jobs/${id}/${part}`, { signal })).json();
      const [found, text] = await Promise.all([read("suggestions"), read("paragraphs")]);
      for (const about of [...found.suggestions, ...found.notices])
        about.excerpt = excerptOf(about.context, context_characters);
      return {
        job: id,
        suggestions: found.suggestions,
        notices: found.notices,
        paragraphs: text.paragraphs,
        threshold: options.threshold,
        suffix: summary.suffix,
      };
    } catch (error) {
      this.#erase(id);
      throw error;
    }
  }

  /** @param {string} id @param {AbortSignal} signal @param {(share: number | null) => void} onProgress */
  async #finished(id, signal, onProgress) {
    for (;;) {
      const job = await this.#poll(id, signal);
      if (job.state === "done") return job;
      if (job.error) throw new Failure(job.error.code, job.error.message);
      if (job.state === "cancelled") throw new Failure("job_not_found");
      onProgress(job.state === "queued" ? null : job.progress);
    }
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #poll(id, signal) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await (await this.#send(`jobs/${id}?wait=1`, { signal })).json();
      } catch (error) {
        if (attempt === PATIENCE || !(error instanceof Failure && error.code === "unreachable")) throw error;
        await new Promise((resume) => setTimeout(resume, PAUSE_MS));
      }
    }
  }

  /** @param {string} id @param {number[]} only @returns {Promise<Merge[]>} */
  async merges(id, only) {
    return (await (await this.#post(`jobs/${id}/merges`, { only })).json()).merges;
  }

  /** @param {string} id @param {CopyOptions} options */
  async copy(id, options) {
    return (await this.#post(`jobs/${id}/document`, options)).blob();
  }

  /** @param {string} id @param {number[]} only @param {boolean} unpunctuated */
  async sentences(id, only, unpunctuated) {
    return (await this.#post(`jobs/${id}/sentences`, { only, unpunctuated })).blob();
  }

  /**
   * A short-lived address of the copy, for a browser that has no token.
   * @param {string} id
   * @param {CopyOptions} options
   */
  async link(id, options) {
    return new URL((await (await this.#post(`jobs/${id}/links`, options)).json()).url, API).href;
  }

  /**
   * Works while the page is closing, too. If it fails, the job still expires.
   * @param {string} id
   */
  #erase(id) {
    this.#send(`jobs/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  }

  /** @param {string} path @param {object} json */
  #post(path, json) {
    return this.#send(path, {
      method: "POST",
      body: JSON.stringify(json),
      headers: { "Content-Type": "application/json" },
    });
  }

  /** @param {string} path @param {RequestInit} request */
  async #send(path, request = {}) {
    const headers = new Headers(request.headers);
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    const response = await fetch(new URL(path, API), { ...request, headers, cache: "no-store" }).catch((error) => {
      throw request.signal?.aborted ? error : new Failure("unreachable");
    });
    if (response.ok) return response;
    // A proxy in front of the server answers with a page of its own.
    const { error } = await response.json().catch(() => ({}));
    throw new Failure(error?.code ?? (response.status === 413 ? "too_large" : "unreachable"), error?.message);
  }
}
