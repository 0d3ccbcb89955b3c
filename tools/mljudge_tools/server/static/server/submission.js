import { makeEditor, markLines, setMode } from "./editor.js";
import { ResultBox } from "./result.js";

const source = document.getElementById("source");
const editor = makeEditor(source, { readOnly: true, maxLines: 60 });
const box = new ResultBox("result");
const mark = () => "plain" in source.dataset && markLines(editor, box.element);
setMode(editor, source.dataset.mode);
mark();
box.follow({ unfinished: "unfinished" in box.element.dataset, url: location.pathname }, mark);
