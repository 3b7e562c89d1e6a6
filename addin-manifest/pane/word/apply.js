// Makes the chosen suggestions tracked changes in the open document.

import { keptTogether, reach } from "../common/edits.js";
import { inPlace, positionsIn } from "./align.js";
import { Outcome } from "./outcome.js";
import { batches, passagesOf } from "./passages.js";
import { Site } from "./prepare.js";
import { whileTracking } from "./tracking.js";
import { withDocument } from "./word.js";
import { STEPS_AT_ONCE, Writer } from "./writer.js";

/** @import { Server } from "../common/server.js" */
/** @import { Passage } from "./passages.js" */

/**
 * Word's API reaches only the main text on every platform.
 * @param {Suggestion | Notice} about
 */
export function inMainText({ place }) {
  return place.story === "body";
}

/**
 * Never throws: the outcome says what was done and what stopped the rest.
 * @param {Server} server
 * @param {Findings} findings
 * @param {Suggestion[]} chosen
 * @param {AbortSignal} signal
 * @param {(settled: number) => void} onProgress
 */
export async function apply(server, findings, chosen, signal, onProgress) {
  const outcome = new Outcome(chosen, onProgress);
  outcome.set(
    chosen.filter((suggestion) => !inMainText(suggestion)),
    "elsewhere",
  );
  await withDocument(async (word) => {
    const paragraphs = await word.paragraphs();
    const positions = await positionsIn(word, findings.paragraphs, paragraphs);
    const fitting = stillFitting(chosen.filter(inMainText), positions, outcome);
    if (!fitting.length) return;
    const passages = passagesOf(
      fitting,
      await server.merges(
        findings.job,
        fitting.map(({ id }) => id),
      ),
    );
    const site = new Site(word, findings.paragraphs, (index) => paragraphs[positions[index]]);
    await whileTracking(word, outcome, () => mend(site, passages, outcome, signal));
  }).catch((error) => {
    outcome.failure = error;
  });
  outcome.cancelled = signal.aborted;
  return outcome;
}

/** @param {Suggestion[]} suggestions @param {number[]} positions @param {Outcome} outcome */
function stillFitting(suggestions, positions, outcome) {
  const fitting = new Set(keptTogether(suggestions, (suggestion) => inPlace(positions, reach(suggestion))));
  outcome.set(
    suggestions.filter((suggestion) => !fitting.has(suggestion)),
    "changed",
  );
  return [...fitting];
}

/**
 * @param {Site} site
 * @param {Passage[]} passages
 * @param {Outcome} outcome
 * @param {AbortSignal} signal
 */
async function mend(site, passages, outcome, signal) {
  const writer = new Writer(site.word, outcome);
  for (const batch of batches(passages.reverse(), STEPS_AT_ONCE, ({ suggestions }) => suggestions.length)) {
    if (signal.aborted) return;
    await writer.write(await Promise.all(batch.map((passage) => site.prepare(passage, outcome, signal))), signal);
  }
}
