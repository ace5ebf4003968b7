// The bar in which a figure is bound to other cells, or a passage that was left out is rewritten.
import { session } from "./session.js";

const PAUSE = 350; // milliseconds without a key, after which the text is checked again
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const form = document.getElementById("editor");
const input = form.elements.words;
let editing = null;
let timer;

export function connectEditor(refresh) {
  function apply() {
    clearTimeout(timer);
    const [start, end] = editing.origin.split(",").map(Number);
    session.corrections.set(editing.origin, { start, end, label: editing.label, [editing.kind]: input.value });
    return refresh();
  }

  async function finish(change) {
    const { origin } = editing;
    if (!(await change()) && session.corrections.has(origin)) return input.focus();
    closeEditor();
    (document.querySelector(`[data-origin="${origin}"]`) ?? document.querySelector("mark"))?.focus();
  }

  function undo() {
    clearTimeout(timer);
    session.corrections.delete(editing.origin);
    return refresh();
  }

  function activate({ target }) {
    const { dataset, textContent } = target.closest("mark, td, button") ?? { dataset: {} };
    if (dataset.restore) {
      open(dataset.restore, "text", dataset.words, dataset.words);
      apply();
    } else if (dataset.origin) {
      open(dataset.origin, "formula", textContent, dataset.formula ?? "");
    } else if (dataset.cell && dataset.formula && editing?.kind === "formula") {
      const isWhole = input.selectionEnd - input.selectionStart === input.value.length;
      input.setRangeText(dataset.formula, input.selectionStart, input.selectionEnd, "end");
      if (isWhole) finish(apply);
      else input.focus();
    }
  }

  const result = document.getElementById("result");
  result.addEventListener("click", activate);
  result.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("mark, td")) {
      event.preventDefault();
      activate(event);
    } else if (event.key in MOVES && event.target.matches("td")) {
      event.preventDefault();
      neighbour(event.target, ...MOVES[event.key])?.focus();
    }
  });
  input.addEventListener("input", () => {
    clearTimeout(timer);
    if (editing.kind === "text") timer = setTimeout(apply, PAUSE);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowUp" && editing.kind === "formula") {
      event.preventDefault();
      (result.querySelector("td.lit[data-formula]") ?? result.querySelector("td[data-formula]"))?.focus();
    }
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && editing && finish(() => true));
  for (const [name, change] of [["submit", apply], ["reset", undo]]) {
    form.addEventListener(name, (event) => {
      event.preventDefault();
      finish(change);
    });
  }
}

export function open(origin, kind, label, value) {
  editing = { origin, kind, label };
  document.getElementById("prompt").textContent =
    kind === "text"
      ? "Your words for this passage. They are checked as you type."
      : `Bind “${label}”: click a cell, press ↑ to reach the table, or edit the formula.`;
  document.body.classList.toggle("binding", kind === "formula");
  form.hidden = false;
  input.value = value;
  input.focus();
  input.select();
}

export function closeEditor() {
  clearTimeout(timer);
  editing = null;
  form.hidden = true;
  document.body.classList.remove("binding");
}

function neighbour(cell, down, across) {
  const rows = cell.closest("table").rows;
  return rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
}
