// A fact that is pointed at, or has the focus, lights up its cells and says how it is worked out.
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FADING = 32; // pixels at the right edge of a wide sheet

function explain({ target }) {
  const pointed = target.closest?.("[data-note], [data-cells]");
  if (!pointed) return;
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const keys = new Set(pointed.dataset.cells?.split(" "));
  const all = document.querySelector(".sheets")?.querySelectorAll("[data-cell]") ?? [];
  const cells = [...all].filter((cell) => keys.has(cell.dataset.cell));
  for (const element of [pointed, ...cells]) element.classList.add("lit");
  if (cells.length) reveal(cells[0]);
  const holders = [pointed, pointed.parentElement.closest("[data-note]")];
  const notes = holders.map((own) => document.getElementById(own?.dataset.note)?.cloneNode(true)).filter(Boolean);
  for (const note of notes) note.removeAttribute("id");
  if (notes.length) pointed.closest(".paper").querySelector(".note").replaceChildren(...notes);
}

function open(sheet) {
  const pane = sheet.parentElement;
  pane.querySelectorAll(".sheet").forEach((own, number) => {
    own.classList.toggle("current", own === sheet);
    pane.querySelector(`[data-sheet="${number}"]`).ariaPressed = String(own === sheet);
  });
  // Whole columns come to rest beside the pinned labels, so that no number is half covered.
  const table = sheet.querySelector("table");
  sheet.style.setProperty("--labels", `${table.rows[0].cells[0].offsetWidth}px`);
  sheet.classList.toggle("wide", table.offsetWidth > sheet.clientWidth);
}

// Only the table scrolls, so that the text stays under the pointer.
function reveal(cell) {
  const sheet = cell.closest(".sheet");
  open(sheet);
  const corner = sheet.querySelector("thead td");
  const [own, view, pinned] = [cell, sheet, corner].map((element) => element.getBoundingClientRect());
  const fading = sheet.matches(".wide") ? FADING : 0;
  const isAside = cell.cellIndex && (own.left < pinned.right - 1 || own.right > view.left + sheet.clientWidth - fading);
  const isBeyond = cell.parentElement.rowIndex && (own.top < pinned.bottom - 1 || own.bottom > view.top + sheet.clientHeight);
  // As many of the columns before it as fit stay in view.
  const room = view.left + sheet.clientWidth - fading - pinned.right;
  const lefts = [...cell.parentElement.cells].slice(1, cell.cellIndex).map((other) => other.getBoundingClientRect().left);
  const left = lefts.find((edge) => own.right - edge <= room) ?? own.left;
  sheet.scrollBy(isAside ? left - pinned.right : 0, isBeyond ? own.top - (pinned.bottom + view.bottom - own.height) / 2 : 0);
}

// Past a sheet's first or last row lies the sheet before or after it.
function neighbour(cell, down, across) {
  const sheets = [...cell.closest(".sheets").querySelectorAll(".sheet")];
  const rows = sheets.flatMap((sheet) => [...sheet.querySelectorAll("tbody tr")]);
  const cells = rows[rows.indexOf(cell.parentElement) + down]?.cells;
  return cells?.[Math.max(1, Math.min(cell.cellIndex + across, cells.length - 1))];
}

function move(event) {
  const { key, target } = event;
  if (!(key in MOVES) || !target.matches(".sheet, .sheet td")) return;
  event.preventDefault();
  const first = () => target.querySelector("td.lit") ?? target.querySelector("tbody td");
  const cell = target.matches("td") ? neighbour(target, ...MOVES[key]) : first();
  if (cell) reveal(cell);
  cell?.focus({ preventScroll: true });
}

function follow(event) {
  const name = event.target.closest("[data-sheet]");
  if (name) open(name.closest(".sheets").querySelectorAll(".sheet")[name.dataset.sheet]);
  const link = event.target.closest(".concerns a");
  if (!link) return;
  event.preventDefault();
  const place = document.getElementById(link.hash.slice(1));
  place?.scrollIntoView({ block: "center" });
  place?.focus({ preventScroll: true });
}

function prepare({ target }) {
  const sheet = target.closest?.(".sheet");
  if (sheet) open(sheet);
}

// A wide table opens on the first cell that the text cites, and not on its oldest columns.
const cited = document.querySelector("#text [data-cells]")?.dataset.cells.split(" ")[0];
for (const cell of cited ? document.querySelectorAll(`[data-cell="${cited}"]`) : []) reveal(cell);

document.addEventListener("mouseover", explain);
document.addEventListener("focusin", explain);
document.addEventListener("pointerover", prepare);
document.addEventListener("keydown", move);
document.addEventListener("click", follow);
