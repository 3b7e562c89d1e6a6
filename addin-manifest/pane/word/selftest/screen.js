// "Test this Word": opens the sample, runs the checks in it, and shows a report to copy.

import { copy } from "../../common/clipboard.js";
import { button, element, heading, message, present } from "../../common/dom.js";
import { words } from "../../common/language.js";
import { Progress } from "../../common/progress.js";
import { Stored } from "../../common/storage.js";
import { openAsNew } from "../copy.js";
import { description, withDocument } from "../word.js";
import { Checks, explained } from "./checks.js";

/** @import { Pane } from "../main.js" */

const SAMPLE = new URL("sample.xml", import.meta.url);
const ASKED_FOR_MS = 600_000;

export class SelfTest {
  #view;
  #pane;
  /** When the sample was opened. The pane in its window starts by itself. */
  #asked = new Stored("localStorage", "linemend.selftest");

  /** @param {Element} view @param {Pane} pane */
  constructor(view, pane) {
    this.#view = view;
    this.#pane = pane;
  }

  start = async () => {
    const trouble = this.#pane.trouble();
    this.#show(trouble.view);
    await trouble.attempt(async () => {
      if (await isSample()) return this.#run();
      await openAsNew(await this.#pane.workspace.server.sample());
      this.#asked.text = String(Date.now());
      return message("info", words.selfTest.opened);
    });
  };

  /** Runs the test if it was asked for just now, and this is the sample that was opened for it. */
  async goOn() {
    if (Date.now() - Number(this.#asked.text) < ASKED_FOR_MS && (await isSample().catch(() => false)))
      await this.#run();
  }

  async #run() {
    this.#asked.text = "";
    const stop = new AbortController();
    const progress = new Progress(words.selfTest.running, () => stop.abort(), element("p", {}, words.doNotType));
    present(this.#view, progress.view);
    const { all } = new Checks(this.#pane.workspace, stop.signal);
    const lines = [];
    for (const [at, { name, needs, run }] of all.entries()) {
      progress.set(at / all.length, words.outOf(at, all.length));
      if (stop.signal.aborted || needs?.() === false) lines.push(`SKIP ${name}`);
      else lines.push(await resultOf(name, run));
    }
    this.#showReport(lines);
  }

  /** @param {string[]} lines The report is in English, for whoever maintains linemend. */
  #showReport(lines) {
    const report = [description(), ...lines].join("\n");
    const passed = lines.filter((line) => line.startsWith("PASS")).length;
    const trouble = this.#pane.trouble();
    const copyReport = () => copy(Promise.resolve(report)).then(() => message("success", words.copied));
    this.#show(
      message(passed === lines.length ? "success" : "warning", words.selfTest.passed(passed, lines.length)),
      element("pre", { class: "report", lang: "en", tabindex: 0 }, report),
      button(words.selfTest.copy, () => trouble.attempt(copyReport), "primary"),
      trouble.view,
    );
  }

  /** @param {Node[]} content */
  #show(...content) {
    const header = element("header", {}, heading(words.selfTest.title), button(words.back, this.#pane.start, "link"));
    present(this.#view, element("div", { class: "screen" }, header, element("div", { class: "summary" }, ...content)));
  }
}

/** @param {string} name @param {() => Promise<unknown>} run */
async function resultOf(name, run) {
  try {
    const remark = await run();
    return `PASS ${name}${remark ? ` (${remark})` : ""}`;
  } catch (error) {
    return `FAIL ${name}: ${explained(error)}`;
  }
}

/** Whether the open document holds the sample's text and no other, so that changing it can cost nobody anything. */
async function isSample() {
  const sample = new DOMParser().parseFromString(await (await fetch(SAMPLE)).text(), "application/xml");
  const ours = [...sample.querySelectorAll("body p")].map(({ textContent }) => textContent);
  const theirs = await withDocument((word) => word.paragraphs({ skip: 0, top: ours.length + 1 }));
  const letters = (/** @type {string[]} */ texts) =>
    texts.map((text) => text.replace(/[^\p{L}\p{N}]/gu, "")).join("\n");
  return letters(ours) === letters(theirs.map(({ text }) => text));
}
