// Keeps Track Changes on while the pane writes.

import { Failure } from "../common/failure.js";

/** @import { OpenDocument } from "./word.js" */

/**
 * Turns Track Changes on for everyone, and afterwards back to what it was.
 * @param {OpenDocument} word
 * @param {{trackingLeftOn: boolean}} outcome
 * @param {() => Promise<void>} work
 */
export async function whileTracking(word, outcome, work) {
  const mode = await word.tracking();
  // "TrackMineOnly" is not enough: Word may track nothing under it. Locked tracking must not be set at all.
  if (mode === "TrackAll") return work();
  await word.setTracking("TrackAll").catch((error) => Promise.reject(new Failure("tracking_off", "", error.cause)));
  try {
    await work();
  } finally {
    const restored = word.setTracking(mode).then(() => word.tracking());
    outcome.trackingLeftOn = (await restored.catch(() => null)) !== mode;
  }
}

/**
 * Comes before every write: Word may ignore the setting, and the user may switch it off.
 * @param {OpenDocument} word
 */
export async function confirmTracking(word) {
  if ((await word.tracking()) !== "TrackAll") throw new Failure("tracking_off");
}
