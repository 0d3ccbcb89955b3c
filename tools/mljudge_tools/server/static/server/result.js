// Shows a submission's result as it arrives. The server renders and escapes it.

import { ask, pause } from "./requests.js";

export class ResultBox {
  #latest = 0;

  constructor(id) {
    this.element = document.getElementById(id);
  }

  clear() {
    this.#latest += 1;
    this.element.hidden = true;
  }

  complain(message) {
    this.#latest += 1;
    const notice = Object.assign(document.createElement("p"), { className: "notice bad" });
    notice.textContent = message;
    this.element.replaceChildren(notice);
    this.element.hidden = false;
    this.element.scrollIntoView({ block: "nearest" });
  }

  // Calls `shown` with each new state, until the last is in or something newer takes the box.
  async follow(result, shown = () => {}) {
    const mine = ++this.#latest;
    let html;
    while (mine === this.#latest) {
      if (result.html && result.html !== html) {
        this.element.innerHTML = html = result.html;
        this.element.hidden = false;
        shown(result);
      }
      if (!result.unfinished) return;
      // The server answers when there is news.
      const [next] = await Promise.all([ask(`${result.url}?wait`), pause(0.1)]);
      if (next.status === 200) result = next;
      else if (next.status < 400 || next.status >= 500) await pause(2);
      else if (mine === this.#latest) this.complain(next.error);
    }
  }
}
