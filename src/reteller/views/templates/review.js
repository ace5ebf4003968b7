// A fact that is pointed at, or has the focus, lights up its cells and says how it is worked out.
function explain({ target }) {
  const fact = target.closest?.("mark");
  if (!fact) return;
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const wanted = new Set(fact.dataset.cells?.split(" "));
  const cells = [...document.querySelectorAll("[data-cell]")].filter((cell) => wanted.has(cell.dataset.cell));
  for (const element of [fact, ...cells]) element.classList.add("lit");
  document.getElementById("note").textContent = fact.dataset.note;
  if (cells.length) reveal(cells[0], document.querySelector(".sheets"));
}

// Only the table scrolls, so that the text stays under the pointer.
function reveal(cell, pane) {
  const [own, view] = [cell, pane].map((element) => element.getBoundingClientRect());
  const offset = (start, end, size) =>
    own[start] < view[start] || own[end] > view[end] ? own[start] - view[start] - view[size] / 2 : 0;
  pane.scrollBy(offset("left", "right", "width"), offset("top", "bottom", "height"));
}

document.addEventListener("mouseover", explain);
document.addEventListener("focusin", explain);
