// The code editor, which takes the place of a textarea.

export function setMode(editor, mode) {
  editor.session.setMode(`ace/mode/${mode}`);
}

// Marks the lines that a result names as faulty, in place of any marked before.
export function markLines(editor, result) {
  const { session } = editor;
  for (const { row, marker } of editor.marked ?? []) {
    session.removeMarker(marker);
    session.removeGutterDecoration(row, "faulty-number");
  }
  const lines = result?.querySelector("[data-lines]")?.dataset.lines.split(" ") ?? [];
  editor.marked = lines.map((line) => {
    const row = line - 1;
    session.addGutterDecoration(row, "faulty-number");
    const range = new ace.Range(row, 0, row, Infinity);
    return { row, marker: session.addMarker(range, "faulty-line", "fullLine") };
  });
  if (lines.length) editor.scrollToLine(lines[0] - 1, true);
}

export function makeEditor(textarea, options) {
  const box = document.createElement("div");
  textarea.after(box);
  textarea.hidden = true;
  const editor = ace.edit(box, {
    value: textarea.value,
    useWorker: false,
    wrap: true,
    showPrintMargin: false,
    showFoldWidgets: false,
    highlightActiveLine: false,
    highlightGutterLine: false,
    // Esc leaves the editor, so that Tab can move on.
    enableKeyboardAccessibility: true,
    textInputAriaLabel: "Source",
    ...options,
  });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => editor.setTheme(`ace/theme/cloud_editor${dark.matches ? "_dark" : ""}`);
  dark.addEventListener("change", paint);
  paint();
  return editor;
}
