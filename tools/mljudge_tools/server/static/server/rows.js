// The list of a round's problems. Its last row is always an empty one.

const list = document.getElementById("problem-rows");
const empty = list?.lastElementChild.cloneNode(true);

list?.addEventListener("change", () => {
  if (list.lastElementChild.querySelector("select").value) list.append(empty.cloneNode(true));
});
list?.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const row = target.closest("li");
  if (target.value === "remove") return row.remove();
  row.previousElementSibling?.before(row);
  target.focus();
});
