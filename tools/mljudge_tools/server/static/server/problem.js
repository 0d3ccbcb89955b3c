// The problem page: a draft for each language, uploads, and submitting without a reload.

import { showLocalTimes } from "./clock.js";
import { makeEditor, setLanguage } from "./editor.js";
import { ask, complain, follow } from "./result.js";

const settings = JSON.parse(document.getElementById("editor-settings").textContent);
const form = document.getElementById("program");
const result = document.getElementById("result");
const { language, source, file } = form.elements;
const editor = makeEditor(source, { minLines: 12, maxLines: 26 });

const draftKey = (user = settings.user) => `draft/${user}/${settings.key}/${language.value}`;
const starter = () => settings.starters[language.value] ?? "";
const withoutDraft = () => settings.submitted[language.value] ?? starter();

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Storage is full: the draft lasts as long as the page.
  }
}

function openDraft() {
  setLanguage(editor, language.value);
  remember("language", language.value);
  // What was typed before logging in is taken along.
  const anonymous = localStorage.getItem(draftKey(0));
  if (settings.user && anonymous !== null) {
    if (localStorage.getItem(draftKey()) === null) remember(draftKey(), anonymous);
    localStorage.removeItem(draftKey(0));
  }
  editor.session.setValue(localStorage.getItem(draftKey()) ?? withoutDraft());
}

if (localStorage.getItem("language") in settings.extensions) {
  language.value = localStorage.getItem("language");
}
openDraft();
language.addEventListener("change", openDraft);
editor.on("change", () => {
  if (editor.getValue() === withoutDraft()) localStorage.removeItem(draftKey());
  else remember(draftKey(), editor.getValue());
});

const reset = document.getElementById("reset");
reset.hidden = false;
reset.title = "Back to the starter; Ctrl+Z undoes it";
reset.addEventListener("click", () => {
  editor.setValue(starter(), -1);
  editor.focus();
});

file.addEventListener("change", async () => {
  const [chosen] = file.files;
  if (!chosen) return;
  file.value = "";
  const fits = ([, endings]) => endings.some((end) => chosen.name.toLowerCase().endsWith(end));
  const [name] = Object.entries(settings.extensions).find(fits) ?? [language.value];
  if (chosen.size > settings.maxBytes) {
    return complain(`${chosen.name} is larger than the limit of ${settings.maxBytes / 1024} KiB.`);
  }
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await chosen.arrayBuffer());
    language.value = name;
    openDraft();
    editor.setValue(text, -1);
  } catch {
    complain(`${chosen.name} is not UTF-8 text; save it as UTF-8.`);
  }
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  source.value = editor.getValue();
  const body = new FormData(form, event.submitter);
  body.delete("file");
  event.submitter.disabled = true;
  const answer = await ask(form.action, { method: "POST", body });
  // A double click must not cost a second try.
  setTimeout(() => (event.submitter.disabled = false), 400);
  if (answer.status !== 200) return complain(answer.error);
  const done = follow(answer);
  result.scrollIntoView({ block: "nearest" });
  await done;
  result.scrollIntoView({ block: "nearest", behavior: "smooth" });
  if (result.querySelector("[data-kind=graded]")) await refresh("solved", "recent");
});

// Takes these parts from the page as the server would render it now.
async function refresh(...ids) {
  const html = await (await fetch(location.pathname)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const id of ids) {
    const part = page.getElementById(id);
    if (part) document.getElementById(id).replaceWith(part);
  }
  showLocalTimes();
}

editor.commands.addCommand({
  name: "Run the samples",
  bindKey: { win: "Ctrl-Enter", mac: "Command-Enter" },
  exec: () => form.querySelector("[value=samples]")?.click(),
});
