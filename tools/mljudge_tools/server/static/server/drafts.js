// A problem's drafts. Each holds one text, and knows which stored version that came from.

import { drop, flushed, put, send, stampOf, waiting } from "./outbox.js";
import { ask, user } from "./requests.js";

const SAVE_AFTER_MS = 700;
const RETRY_AFTER_MS = 5000;
const newWriter = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Drafts extends EventTarget {
  #url;
  #stored;
  #open = new Map();
  #requests = Promise.resolve();
  #timer;
  #tabs = new BroadcastChannel("drafts");
  error = "";

  constructor(url, stored) {
    super();
    [this.#url, this.#stored] = [url, stored];
    this.#tabs.onmessage = ({ data }) => data === url && this.sync();
    addEventListener("focus", () => this.sync());
    addEventListener("pagehide", () => {
      if (user) for (const draft of this.#unsaved()) send(draft.change, { keepalive: true });
    });
  }

  // Takes in what earlier pages left in this browser.
  async start(oldKeys) {
    for (const [key, language] of oldKeys) {
      const text = localStorage.getItem(key);
      if (text === null) continue;
      this.begin(language, text);
      localStorage.removeItem(key);
    }
    if (await flushed) await this.sync();
  }

  get saved() {
    return !this.#unsaved().length;
  }

  get languages() {
    return [...this.#local().map((change) => change.language), ...Object.keys(this.#stored)];
  }

  #unsaved() {
    return [...this.#open.values()].filter((draft) => draft.change);
  }

  #local() {
    return waiting().filter((change) => change.url === this.#url);
  }

  #versions(language) {
    const local = this.#local().filter((change) => change.language === language);
    const unsent = local.map((change) => ({ text: change.text, stamp: stampOf(change), time: "", change }));
    return [...unsent, ...(this.#stored[language] ?? [])];
  }

  #draft(language) {
    return this.#open.get(language) ?? this.take(language, this.#versions(language)[0]);
  }

  // Undefined if nothing was typed.
  text(language) {
    return this.#draft(language).text;
  }

  // The stored versions besides the one in hand.
  others(language) {
    const { text, base, writer } = this.#draft(language);
    const own = ({ stamp }) => !stamp || stamp === base || stamp.startsWith(`${writer}:`);
    return (this.#stored[language] ?? []).filter((one) => !own(one) && one.text !== text);
  }

  // Goes on from a version, and leaves the one in hand as it is.
  take(language, version) {
    const left = this.#open.get(language)?.change;
    if (left && user) this.#queue(() => send(left));
    const draft = { text: version?.text, base: version?.stamp ?? "", from: version?.change, writer: newWriter(), serial: 0 };
    this.#open.set(language, draft);
    return draft;
  }

  // Starts a version of its own.
  begin(language, text) {
    this.take(language);
    this.write(language, text);
  }

  write(language, text, anew = false) {
    const draft = this.#draft(language);
    if (text === draft.text && !anew) return;
    if (draft.from && waiting().some((change) => stampOf(change) === draft.base)) {
      drop(draft.from);
      draft.base = draft.from.base;
    }
    draft.text = text;
    const { writer, base } = draft;
    draft.change = { url: this.#url, user, language, text, writer, base, serial: ++draft.serial, made: Date.now() };
    put(draft.change);
    this.#later(SAVE_AFTER_MS);
    this.dispatchEvent(new Event("change"));
  }

  discard(language, version) {
    const fields = { language, base: version.stamp, discard: true, writer: "-", serial: 0 };
    return this.#queue(() => ask(`${this.#url}?user=${user}`, new URLSearchParams(fields)));
  }

  #later(milliseconds) {
    this.#timer ??= setTimeout(() => this.sync(), milliseconds);
  }

  // Saves what is unsaved, and learns what other tabs saved.
  sync() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!user) return;
    if (this.saved) return this.#queue(() => ask(`${this.#url}?user=${user}`));
    return Promise.all(this.#unsaved().map((draft) => this.#queue(() => this.#save(draft))));
  }

  async #save(draft) {
    const { change } = draft;
    if (!change) return;
    const answer = await send(change);
    if (answer.status === 200) {
      draft.base = stampOf(change);
      if (draft.change === change) draft.change = undefined;
      this.#tabs.postMessage(this.#url);
    } else {
      this.#later(RETRY_AFTER_MS);
    }
    return answer;
  }

  // One request at a time, so that no answer is older than the one before it.
  #queue(request) {
    return (this.#requests = this.#requests.then(request).then((answer) => {
      if (!answer) return;
      this.error = answer.error ?? "";
      this.#stored = answer.versions ?? this.#stored;
      for (const [language, draft] of answer.versions ? this.#open : []) {
        const stored = this.#stored[language] ?? [];
        const current = stored.some((one) => one.stamp && one.stamp === draft.base);
        if (!draft.change && !current && stored[0]?.stamp) this.take(language, stored[0]);
      }
      this.dispatchEvent(new Event("change"));
    }));
  }
}
