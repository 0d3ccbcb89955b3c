import { makeEditor, setLanguage } from "./editor.js";
import { follow } from "./result.js";

const source = document.getElementById("source");
setLanguage(makeEditor(source, { readOnly: true, maxLines: 60 }), source.dataset.language);
if ("pending" in document.getElementById("result").dataset) {
  follow({ pending: true, url: location.pathname });
}
