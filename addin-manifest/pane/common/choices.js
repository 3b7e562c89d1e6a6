/**
 * Which suggestions are ticked. None is ticked without all that it needs, so the server has nothing to leave out.
 * Sends "change".
 */
export class Choices extends EventTarget {
  /** @type {Map<Suggestion, boolean>} Ticked or unticked one by one. Moving the line leaves these alone. */
  #single = new Map();
  /** @type {Map<Suggestion, boolean>} Ticked or unticked all at once, until the line is moved. */
  #together = new Map();
  /** @type {number | null} `null` until the user moves the line; the server's verdict holds until then. */
  #line = null;
  /** @type {Set<Suggestion>} */
  #ticked = new Set();
  #threshold;
  #byId;

  /** @param {Findings} findings @param {Ticks} [ticks] From an earlier check of much the same document. */
  constructor({ suggestions, threshold }, ticks) {
    super();
    this.#threshold = threshold;
    this.suggestions = suggestions;
    this.#byId = new Map(suggestions.map((suggestion) => [suggestion.id, suggestion]));
    if (ticks) this.#restore(ticks);
    this.#update();
  }

  /** @param {Suggestion} suggestion */
  has = (suggestion) => this.#ticked.has(suggestion);

  get chosen() {
    return [...this.#ticked];
  }

  get ids() {
    return this.chosen.map(({ id }) => id);
  }

  /** Whether the sure suggestions are ticked, and no others. */
  get areUsual() {
    const usual = withNeedsMet(this.suggestions.filter(({ sure }) => sure));
    return usual.length === this.#ticked.size && usual.every(this.has);
  }

  /** The percentage from which suggestions are ticked. */
  get line() {
    return this.#line ?? Math.round(this.#threshold * 100);
  }

  set line(percentage) {
    this.#line = percentage;
    this.#together.clear();
    this.#update();
  }

  /** @param {Suggestion} suggestion @param {boolean} ticked */
  set(suggestion, ticked) {
    for (const each of ticked ? this.#withNeeds([suggestion]) : [suggestion]) this.#single.set(each, ticked);
    this.#update();
  }

  /** @param {Suggestion[]} suggestions @param {boolean} ticked */
  setAll(suggestions, ticked) {
    for (const each of ticked ? this.#withNeeds(suggestions) : suggestions) {
      this.#single.delete(each);
      this.#together.set(each, ticked);
    }
    this.#update();
  }

  /** @returns {Ticks} */
  get ticks() {
    const keys = this.#single.size || this.#together.size ? keysOf(this.suggestions) : new Map();
    const byKey = (/** @type {Map<Suggestion, boolean>} */ ticks) =>
      Object.fromEntries([...ticks].map(([suggestion, ticked]) => [keys.get(suggestion), ticked]));
    return { line: this.#line, single: byKey(this.#single), together: byKey(this.#together) };
  }

  /** @param {Ticks} ticks */
  #restore({ line, single, together }) {
    this.#line = line;
    for (const [suggestion, key] of keysOf(this.suggestions)) {
      if (key in single) this.#single.set(suggestion, single[key]);
      if (key in together) this.#together.set(suggestion, together[key]);
    }
  }

  /** @param {Suggestion[]} suggestions */
  #withNeeds(suggestions) {
    const all = new Set(suggestions);
    for (const { needs } of all) for (const needed of needs.flatMap((id) => this.#byId.get(id) ?? [])) all.add(needed);
    return all;
  }

  #update() {
    const aboveLine = (/** @type {Suggestion} */ each) =>
      this.#line === null ? each.sure : percent(each) >= this.#line;
    const wanted = this.suggestions.filter(
      (each) => this.#single.get(each) ?? this.#together.get(each) ?? aboveLine(each),
    );
    this.#ticked = new Set(withNeedsMet(wanted));
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * Leaves out each suggestion that needs one which is not there, directly or through others.
 * @param {Suggestion[]} suggestions
 */
export function withNeedsMet(suggestions) {
  const present = new Set(suggestions.map(({ id }) => id));
  /** @type {Map<number, number[]>} */
  const neededBy = new Map();
  for (const { id, needs } of suggestions) {
    for (const need of needs) {
      if (!neededBy.has(need)) neededBy.set(need, []);
      neededBy.get(need)?.push(id);
    }
  }
  const lacking = new Set([...neededBy.keys()].filter((id) => !present.has(id)));
  for (const id of lacking) for (const dependent of neededBy.get(id) ?? []) lacking.add(dependent);
  return suggestions.filter(({ id }) => !lacking.has(id));
}

/**
 * Rounded down, so that nothing short of certain reads as 100%.
 * @param {Suggestion} suggestion
 */
export function percent({ confidence }) {
  return Math.floor(confidence * 100 + 1e-6);
}

/**
 * Names each suggestion by the text around it, which outlasts the ids when the document is edited and checked again.
 * @param {Suggestion[]} suggestions
 * @returns {Map<Suggestion, string>}
 */
function keysOf(suggestions) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  const keyed = suggestions.map((suggestion) => {
    const name = hash(`${suggestion.kind}\n${suggestion.context.before}\n${suggestion.context.after}`);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return /** @type {const} */ ([suggestion, `${name}.${seen.get(name)}`]);
  });
  return new Map(keyed);
}

/** @param {string} text FNV-1a. The keys are stored in the browser, and the document's text should not be. */
function hash(text) {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(36);
}
