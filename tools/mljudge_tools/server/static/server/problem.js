// The problem page: submitting without a reload.

import { markLines } from "./editor.js";
import { refresh } from "./live.js";
import { ask, pause } from "./requests.js";
import { ResultBox } from "./result.js";
import { Workbench } from "./workbench.js";

const settings = JSON.parse(document.getElementById("editor-settings").textContent);
const form = document.getElementById("program");
// A trial or a complaint has a box of its own, so that it never hides a verdict.
const [verdict, trial] = [new ResultBox("result"), new ResultBox("trial")];
const bench = new Workbench(form, settings, (message) => trial.complain(message));
const { editor } = bench;
const sending = new Set();

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const kind = event.submitter.value;
  if (sending.has(kind)) return;
  sending.add(kind);
  const text = bench.attached ? null : editor.getValue();
  const answer = await ask(form.action, bench.body(kind));
  // A double click must not cost a second try.
  pause(0.4).then(() => sending.delete(kind));
  if (answer.status !== 200) return trial.complain(answer.error);
  trial.clear();
  const box = kind === "graded" ? verdict : trial;
  box.follow(answer, (state) => {
    if (text === editor.getValue()) markLines(editor, box.element);
    if (!editor.isFocused()) box.element.scrollIntoView({ block: "nearest" });
    if (box === verdict && !state.pending) refresh();
  });
});

editor.commands.addCommand({
  name: "Run the samples",
  bindKey: { win: "Ctrl-Enter", mac: "Command-Enter" },
  exec: () => form.querySelector("[value=samples]")?.click(),
});

if (settings.awaited) verdict.follow({ unfinished: true, url: settings.awaited }, refresh);
await bench.start();
form.dataset.ready = "";
