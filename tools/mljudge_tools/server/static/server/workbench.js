// The editor of a problem's page, with its language, drafts, starters and uploads.

import { Drafts } from "./drafts.js";
import { makeEditor, markLines, setMode } from "./editor.js";
import { ask, user } from "./requests.js";

const INPUT = "input";
const byId = (id) => document.getElementById(id);

export class Workbench {
  #filling = false;
  attached = null; // A file that is handed in as it is, in place of the editor's text.

  constructor(form, settings, complain) {
    Object.assign(this, { fields: form.elements, settings, complain });
    this.editor = makeEditor(this.fields.source, { minLines: 12, maxLines: 26, readOnly: true });
    this.drafts = new Drafts(settings.drafts, settings.versions);
  }

  async start() {
    const { drafts, editor, fields, settings } = this;
    await drafts.start(settings.browserDrafts);
    const wanted = [sessionStorage.getItem(settings.drafts), ...drafts.languages, localStorage.getItem("language")];
    this.choose(wanted.find((name) => name in settings.languages) ?? fields.language.value);
    if (settings.opened) {
      this.begin(settings.opened.language, settings.opened.text);
      history.replaceState(null, "", location.pathname);
    }
    drafts.addEventListener("change", () => this.#show());
    editor.on("change", () => {
      markLines(editor, null);
      // Replacing a selection is two changes; only the text after both is kept.
      if (!this.#filling) queueMicrotask(() => drafts.write(this.language, editor.getValue()));
    });
    fields.input.addEventListener("input", () => drafts.write(INPUT, fields.input.value));
    fields.language.addEventListener("change", () => this.choose(fields.language.value));
    // Going back may restore the menu by itself.
    addEventListener("pageshow", () => setTimeout(() => (fields.language.value = this.language)));
    fields.file.addEventListener("change", () => this.#upload(fields.file.files[0]));
    byId("attached").lastChild.addEventListener("click", () => this.choose(this.language));
    byId("starters").addEventListener("change", ({ target }) => {
      this.begin(this.language, this.#starters()[target.value]);
      editor.focus();
    });
  }

  #starters() {
    return this.settings.languages[this.language].starters;
  }

  choose(language) {
    this.language = this.fields.language.value = language;
    sessionStorage.setItem(this.settings.drafts, language);
    localStorage.setItem("language", language);
    setMode(this.editor, this.settings.languages[language].mode);
    const menu = byId("starters");
    menu.replaceChildren(menu.firstChild, ...Object.keys(this.#starters()).map((name) => new Option(name)));
    [menu.value, menu.hidden] = ["", menu.length === 1];
    this.#attach(null);
  }

  // What was in the editor stays among the draft's versions, unless it was only a starter.
  begin(language, text) {
    if (!(language in this.settings.languages)) language = this.language;
    const held = this.drafts.text(language);
    const untouched = Object.values(this.settings.languages[language].starters).includes(held);
    if (untouched || text === held) this.drafts.write(language, text);
    else this.drafts.begin(language, text);
    this.choose(language);
  }

  #attach(file, text) {
    this.attached = file && { file, text };
    byId("attached").hidden = !file;
    byId("attached").firstChild.textContent = file ? `${file.name} is handed in as it is, with its modules.` : "";
    this.editor.setReadOnly(Boolean(file));
    this.#show();
  }

  #show() {
    const { drafts, editor, fields, language } = this;
    const text = this.attached?.text ?? drafts.text(language) ?? Object.values(this.#starters())[0] ?? "";
    if (editor.getValue() !== text) {
      this.#filling = true;
      editor.session.setValue(text);
      this.#filling = false;
    }
    const input = drafts.text(INPUT);
    if (input !== undefined && fields.input.value !== input) fields.input.value = input;
    let state = drafts.text(language) === undefined ? "" : "Saved";
    if (!drafts.saved) state = !user || drafts.error ? "Kept in this browser" : "Saving…";
    Object.assign(byId("saved"), { textContent: state, title: drafts.error });
    this.#showVersions(drafts.others(language));
  }

  #showVersions(others) {
    const [box, { drafts, language }] = [byId("versions"), this];
    const stamps = others.map((one) => one.stamp).join();
    if (box.dataset.stamps === stamps) return;
    [box.dataset.stamps, box.hidden] = [stamps, !others.length];
    box.querySelector("summary").textContent =
      others.length === 1 ? "Another version of this draft is kept" : `${others.length} other versions of this draft are kept`;
    box.querySelector("ul").replaceChildren(...others.map((version) => {
      const row = box.querySelector("template").content.cloneNode(true);
      row.querySelector("span").innerHTML = version.time;
      const [open, discard] = row.querySelectorAll("button");
      open.addEventListener("click", () => {
        drafts.take(language, version);
        drafts.write(language, version.text, true);
      });
      discard.addEventListener("click", () => drafts.discard(language, version));
      return row;
    }));
  }

  async #upload(file) {
    if (!file) return;
    const body = new FormData();
    body.set("file", file);
    body.set("language", this.language);
    const read = await ask(this.settings.read, body);
    this.fields.file.value = "";
    if (read.status !== 200) return this.complain(read.error);
    if (read.editable) return this.begin(read.language, read.text);
    this.choose(read.language);
    this.#attach(file, read.text);
  }

  // The fields of a submission.
  body(kind) {
    const body = new FormData();
    body.set("kind", kind);
    body.set("input", this.fields.input.value);
    body.set("language", this.language);
    body.set(this.attached ? "file" : "source", this.attached?.file ?? this.editor.getValue());
    return body;
  }
}
