// The reviews of one browser tab or pane: it brings them back after a reload, and has their jobs erased in the end.

import { failedWith, GONE } from "./failure.js";
import { Review } from "./review.js";
import { Stored } from "./storage.js";

/** @import { Pairing } from "./pairing.js" */
/** @typedef {(findings: Findings, review: Review, signal: AbortSignal) => Promise<Findings>} Prepare */
/** @typedef {{reviews: ReviewRecord[], open: number, draft: string, unpairedFrom: string}} Saved */

export const MINUTES_TO_RETURN = 10; // How long the jobs of a page that was left wait for it to come back.
const LANES = 3; // Browsers open six connections to a server, and each upload or poll holds one.
const UPKEEP_MS = 30_000;

/** Sends "change" when a review comes, goes, changes its stage or is opened. */
export class Workspace extends EventTarget {
  /** @type {Review[]} */
  reviews = [];
  /** @type {Review | null} */
  open = null;
  /** Text that is pasted, but not yet sent. */
  draft = "";
  #unpairedFrom = "";
  #saved;
  /** Jobs whose erasing the server has not confirmed. They outlive the tab, in case it is closed while offline. */
  #unerased = new Stored("localStorage", "linemend.unerased");
  #freeLanes = LANES;
  /** @type {((value: null) => void)[]} */
  #queue = [];

  /**
   * @param {Pairing} pairing
   * @param {string} name Tells this workspace from any other in the same tab.
   * @param {Prepare} prepare Adapts each job's findings before they are shown.
   */
  constructor(pairing, name, prepare = async (findings) => findings) {
    super();
    this.pairing = pairing;
    this.server = pairing.server;
    this.prepare = prepare;
    this.#saved = new Stored("sessionStorage", `linemend.reviews.${name}`);
    this.#restore();
    pairing.addEventListener("paired", () => this.#paired());
    // A reload cannot be told from closing, so the jobs are only released, and kept again by whoever comes back.
    addEventListener("pagehide", () => this.#leave());
    document.addEventListener("visibilitychange", () => this.#save());
    for (const event of ["pageshow", "online"]) addEventListener(event, () => this.#upkeep());
    setInterval(() => this.#upkeep(), UPKEEP_MS);
  }

  /** @param {File | null} file @param {Partial<ReviewRecord>} record */
  add(file, record = {}) {
    const review = new Review(this, { name: file?.name ?? "", job: "", options: {}, view: {}, ...record }, file);
    this.reviews.push(review);
    review.addEventListener("change", () => this.#changed());
    review.resume();
    return review;
  }

  /** @param {Review} review */
  remove(review) {
    review.close();
    this.reviews = this.reviews.filter((each) => each !== review);
    this.select(review === this.open ? (this.reviews.at(-1) ?? null) : this.open);
  }

  /** @param {Review | null} review */
  select(review) {
    this.open = review;
    this.#changed();
  }

  /** The reviews come back if the same user pairs again before their jobs are erased. */
  unpair = async () => {
    this.#unpairedFrom = this.server.name;
    await Promise.all([this.#leave(), this.#eraseAll()]);
    await this.pairing.unpair().finally(() => {
      this.#unpairedFrom = "";
    });
  };

  /** @param {string} job It is asked for again and again, until the server has done it. */
  erase(job) {
    this.#unerased.text = [...this.#unerasedJobs, job].join(" ");
    this.#erase(job);
  }

  /**
   * Runs a request when one of the lanes is free.
   * @template T
   * @param {() => Promise<T>} request
   */
  async inTurn(request) {
    if (this.#freeLanes) this.#freeLanes--;
    else await new Promise((resume) => this.#queue.push(resume));
    try {
      return await request();
    } finally {
      const next = this.#queue.shift();
      if (next) next(null);
      else this.#freeLanes++;
    }
  }

  #restore() {
    /** @type {Partial<Saved>} */
    const { reviews = [], open = -1, draft = "", unpairedFrom = "" } = JSON.parse(this.#saved.text || "{}");
    this.#unpairedFrom = unpairedFrom;
    this.draft = draft;
    for (const record of reviews) this.add(null, record);
    this.open = this.reviews[open] ?? null;
    this.#forgetAnothersWork();
    this.#upkeep();
  }

  #paired() {
    this.#forgetAnothersWork();
    this.#upkeep();
    for (const review of this.reviews) if (failedWith(review.error, "unauthorized")) review.resume();
    this.#changed();
  }

  /** What one user left behind on unpairing is not for the next. */
  #forgetAnothersWork() {
    if (this.#unpairedFrom && this.#unpairedFrom !== this.server.name) {
      this.draft = "";
      for (const review of this.reviews) this.remove(review);
    }
    this.#unpairedFrom = "";
  }

  #changed() {
    this.#save();
    this.dispatchEvent(new Event("change"));
  }

  #save() {
    const { reviews, draft } = this;
    const open = this.open ? reviews.indexOf(this.open) : -1;
    this.#saved.text = JSON.stringify({ reviews, open, draft, unpairedFrom: this.#unpairedFrom });
  }

  async #leave() {
    this.#save();
    if (this.#jobs.length) await this.server.release(this.#jobs, MINUTES_TO_RETURN * 60).catch(() => {});
  }

  /** Repeated, because the release of the page before may arrive late, or come from a duplicate of this tab. */
  #upkeep() {
    if (this.#jobs.length) this.server.keep(this.#jobs).catch(() => {});
    this.#eraseAll();
  }

  #eraseAll() {
    return Promise.all(this.#unerasedJobs.map((job) => this.#erase(job)));
  }

  /** @param {string} job */
  async #erase(job) {
    const erased = await this.server.erase(job).catch((error) => failedWith(error, ...GONE));
    if (erased) this.#unerased.text = this.#unerasedJobs.filter((each) => each !== job).join(" ");
  }

  get #jobs() {
    return this.reviews.flatMap(({ record }) => record.job || []);
  }

  get #unerasedJobs() {
    return this.#unerased.text.split(" ").filter(Boolean);
  }
}
