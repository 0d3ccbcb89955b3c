// The code editor, which takes the place of a textarea.

const MODES = { c: "c_cpp", cpp: "c_cpp" };

export function setLanguage(editor, language) {
  editor.session.setMode(`ace/mode/${MODES[language] ?? language}`);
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
  editor.renderer.setScrollMargin(10, 10);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => editor.setTheme(`ace/theme/cloud_editor${dark.matches ? "_dark" : ""}`);
  dark.addEventListener("change", paint);
  paint();
  return editor;
}
