import { element, fill, message } from "./dom.js";
import { translated, words } from "./language.js";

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
export function failureMessage(error, own) {
  const failure = error instanceof Failure ? error : new Failure("unexpected", "", error);
  const advice = translated({ ...words.errors, ...own }, failure.code) ?? (failure.message || words.errors.unexpected);
  const cause = /** @type {{message?: string} | undefined} */ (failure.cause)?.message;
  return message("error", advice, cause && element("details", {}, element("summary", {}, words.details), cause));
}

/** Shows the failure of the latest action, or the note that it returns, without leaving the screen. */
export class Trouble {
  view = element("div");

  /** @param {() => Promise<unknown>} action */
  attempt = async (action) => {
    fill(this.view);
    const said = await action().catch(failureMessage);
    if (said instanceof Node) fill(this.view, said);
  };
}
