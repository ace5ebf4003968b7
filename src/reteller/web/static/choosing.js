// Choosing words of the report and cells of the table, by pointer or by keyboard.
import { all, byId } from "./dom.js";
import { NO_SEARCH, set, state } from "./state.js";
import { mayPick } from "./tasks.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const MOST_CELLS = 12;
const SELECTING = 500; // milliseconds for which a finger's selection has to rest
export const spanOf = (element) => element.dataset.at.split(",").map(Number);

export function choose(at, { isUnasked = false } = {}) {
  set({ chosen: at && { at, isUnasked }, search: NO_SEARCH, refusal: null });
}

function selectedSpan() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const isTouched = (word) => {
    const shared = range.cloneRange();
    if (range.comparePoint(word, 0) >= 0) shared.setStart(word, 0);
    if (range.comparePoint(word, word.childNodes.length) <= 0) shared.setEnd(word, word.childNodes.length);
    return shared.toString().trim();
  };
  const spans = all("#report [data-at], #panel [data-at]").filter((word) => range.intersectsNode(word) && isTouched(word)).map(spanOf);
  return spans.length ? spans.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]) : null;
}

function chooseWords({ target }) {
  const word = target.closest("[data-at]");
  const at = selectedSpan() ?? (word && spanOf(word));
  if (at && !target.closest("button, input")) choose(at);
}

// The arrows go from word to word, and with Shift they select.
function moveByKey(event) {
  const word = event.target.closest("[data-at]");
  if (event.key === "Enter" && word) {
    event.preventDefault();
    chooseWords(event);
    byId("panel").focus();
  }
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const words = all("[data-at]", byId("report"));
  const next = word ? words[words.indexOf(word) + STEPS[event.key]] : words[0];
  if (!next) return;
  const selection = getSelection();
  const anchor = event.shiftKey && (selection.isCollapsed ? word : selection.anchorNode);
  if (!next.hasAttribute("tabindex")) next.tabIndex = -1;
  next.focus();
  if (!anchor) return selection.removeAllRanges();
  const isForward = anchor.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING;
  selection.setBaseAndExtent(anchor, isForward ? 0 : anchor.childNodes.length, next, isForward ? next.childNodes.length : 0);
}

function pick({ target }) {
  const key = target.closest("td[data-cell]")?.dataset.cell;
  if (!key || !mayPick()) return;
  const { cells } = state.search;
  const picked = cells.includes(key) ? cells.filter((own) => own !== key) : [...cells, key].slice(-MOST_CELLS);
  set({ search: { ...state.search, cells: picked }, refusal: null });
}

export function listenForChoices() {
  for (const id of ["report", "panel"]) byId(id).addEventListener("click", chooseWords);
  byId("report").addEventListener("keydown", moveByKey);
  byId("table").addEventListener("click", pick);
  byId("table").addEventListener("keydown", (event) => event.key === "Enter" && pick(event));
  // A finger's selection ends with no click.
  let timer;
  document.addEventListener("selectionchange", () => {
    clearTimeout(timer);
    if (matchMedia("(pointer: coarse)").matches) timer = setTimeout(() => selectedSpan() && choose(selectedSpan()), SELECTING);
  });
}
