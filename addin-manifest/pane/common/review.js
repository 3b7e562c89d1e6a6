// One document under review, from its upload to its last tick. The pane and the page only show what is held here.

import { Choices } from "./choices.js";
import { Failure, failedWith, GONE, PASSING } from "./failure.js";

/** @import { Workspace } from "./workspace.js" */
/** @typedef {"sending" | "queued" | "stalled" | "running" | "waiting" | "ready" | "failed"} Stage */

const SMALL_BYTES = 5_000_000;
const STALLED_MS = 15_000; // A job that is queued for so long may have no worker.
const PAUSES_MS = [500, 1000, 2000, 4000];

/** Sends "change" when its stage or progress does. Nothing but `close` makes it forget the ticks. */
export class Review extends EventTarget {
  /** @type {Stage} "waiting" is for a trouble that passes, such as a network cut. */
  stage = "sending";
  /** How much of the check is done. */
  share = 0;
  /** @type {unknown} Why it waits, or has failed. */
  error = null;
  /** @type {Result | null} */
  result = null;
  #workspace;
  #stop = new AbortController();
  /** Never stored. */
  #password = "";

  /**
   * @param {Workspace} workspace
   * @param {ReviewRecord} record All that outlives a reload.
   * @param {File | null} file The browser gives no file back after a reload, so only pasted text is then at hand.
   */
  constructor(workspace, record, file = null) {
    super();
    this.#workspace = workspace;
    this.record = record;
    this.file = record.pasted === undefined ? file : new File([record.pasted], record.name);
  }

  get server() {
    return this.#workspace.server;
  }

  toJSON() {
    return { ...this.record, ticks: this.result?.choices.ticks ?? this.record.ticks };
  }

  /** Goes on from wherever the job stands. Never throws: the stage tells how it ended. */
  async resume() {
    this.#stop.abort();
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    this.#enter(this.record.job ? "running" : "sending");
    for (let attempt = 0; !signal.aborted; attempt++) {
      try {
        return await this.#check(signal);
      } catch (error) {
        if (signal.aborted) return;
        if (!failedWith(error, ...PASSING)) return this.#enter("failed", error);
        this.#enter("waiting", error);
        await new Promise((wake) => setTimeout(wake, PAUSES_MS[Math.min(attempt, PAUSES_MS.length - 1)]));
      }
    }
  }

  /**
   * Sends the document anew.
   * @param {File | null} file
   * @param {JobOptions} changes To its options.
   */
  checkAgain(file = this.file, { password = this.#password, ...changes } = {}) {
    this.close();
    const { name, options } = this.record;
    Object.assign(this.record, this.toJSON(), { name: file?.name ?? name, options: { ...options, ...changes } });
    Object.assign(this, { file, result: null, share: 0 });
    this.#password = password;
    return this.resume();
  }

  /** Fails the review if the server has erased its job meanwhile. */
  async refresh() {
    await this.server.poll(this.record.job, this.#stop.signal).catch((error) => {
      if (!failedWith(error, ...GONE)) throw error;
      this.#enter("failed", error);
    });
  }

  /** Stops the job if it still runs, and has it erased. */
  close() {
    this.#stop.abort();
    this.#eraseJob();
  }

  /** @param {AbortSignal} signal */
  async #check(signal) {
    if (!this.record.job) await this.#workspace.inTurn(() => this.#upload(signal));
    const job = await this.#finished(signal);
    const findings = await this.#workspace.prepare(await this.server.findings(job, signal), this, signal);
    signal.throwIfAborted();
    this.result = { findings, choices: new Choices(findings, this.toJSON().ticks) };
    this.#enter("ready");
  }

  /** @param {AbortSignal} signal */
  async #upload(signal) {
    signal.throwIfAborted();
    const { file, server } = this;
    if (!file) throw new Failure("not_sent");
    if (file.size > (server.limits ?? (await server.introduce())).upload_bytes) throw new Failure("too_large");
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(new Failure("unreadable")));
    // A small upload is left to finish, because only its answer tells which job to erase.
    const options = { ...this.record.options, password: this.#password };
    const job = await server.submit(file, options, file.size > SMALL_BYTES ? signal : null);
    if (signal.aborted) this.#workspace.erase(job);
    signal.throwIfAborted();
    this.record.job = job;
    this.#enter("queued");
  }

  /** @param {AbortSignal} signal */
  async #finished(signal) {
    const started = Date.now();
    for (;;) {
      const job = await this.#workspace.inTurn(() => this.server.poll(this.record.job, signal));
      if (job.state === "done") return job;
      if (job.state === "cancelled") throw new Failure("job_not_found");
      if (job.error) {
        this.#eraseJob();
        throw new Failure(job.error.code, job.error.message);
      }
      this.share = job.progress;
      if (job.state === "running") this.#enter("running");
      else this.#enter(Date.now() - started > STALLED_MS ? "stalled" : "queued");
    }
  }

  #eraseJob() {
    if (this.record.job) this.#workspace.erase(this.record.job);
    this.record.job = "";
  }

  /** @param {Stage} stage @param {unknown} error */
  #enter(stage, error = null) {
    Object.assign(this, { stage, error });
    this.dispatchEvent(new Event("change"));
  }
}
