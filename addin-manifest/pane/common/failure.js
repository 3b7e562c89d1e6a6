import { element, message } from "./dom.js";
import { translated, words } from "./language.js";

/** The server's troubles that pass by themselves. */
export const PASSING = ["unreachable", "server_unavailable", "database_unavailable", "busy", "too_many_jobs"];
/** The server no longer has the job. */
export const GONE = ["job_not_found", "job_expired"];

/** Something that went wrong, with a code under which `words.errors` says what to do next. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} said What the server said, for a code that has no words.
   * @param {unknown} [cause]
   */
  constructor(code, said = "", cause = undefined) {
    super(said, { cause });
    this.code = code;
  }
}

/** @param {unknown} error @param {string[]} codes */
export function failedWith(error, ...codes) {
  return error instanceof Failure && codes.includes(error.code);
}

/** @param {unknown} error @param {Record<string, string>} [own] A screen's own words, for some of the codes. */
export function adviceFor(error, own) {
  if (!(error instanceof Failure)) return words.errors.unexpected;
  return translated({ ...words.errors, ...own }, error.code) ?? (error.message || words.errors.unexpected);
}

/** @param {unknown} error @returns {string | undefined} What Word or the browser said. */
export function detailsOf(error) {
  return /** @type {{message?: string} | undefined} */ (error instanceof Failure ? error.cause : error)?.message;
}

/** @param {unknown} error @param {Record<string, string>} [own] */
export function failureMessage(error, own) {
  const details = detailsOf(error);
  const more = details && element("details", {}, element("summary", {}, words.details), details);
  return message("error", adviceFor(error, own), more);
}
