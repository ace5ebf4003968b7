// Starts the page: its address, its masthead, its notices and its keys.
import { loadDemo } from "./actions.js";
import { showBoxes } from "./boxes.js";
import { choose, listenForChoices } from "./choosing.js";
import { all, button, byId, capitalised, fill, h } from "./dom.js";
import { showDownloads } from "./downloads.js";
import { forget, redo, restore, undo } from "./history.js";
import { keepLoading } from "./loading.js";
import { showPanels } from "./panel.js";
import { showResults } from "./results.js";
import { stopWaiting } from "./server.js";
import { NO_SEARCH, deskName, set, state, watch, work } from "./state.js";

const FLOWS = all("[data-flow]").map((link) => link.dataset.flow);
const address = (flow, demo) => `#${flow}${demo && `/${demo}`}`;

// The address is a flow and perhaps a demo, as in #check/report, so that Back leads back.
async function followAddress() {
  const hash = location.hash;
  const [named, demo = ""] = hash.slice(1).split("/");
  if (demo && state.desks.demo.name !== demo) await loadDemo(demo);
  const place = { flow: FLOWS.includes(named) ? named : "write", demo: state.desks.demo.name === demo ? demo : "" };
  const isNew = place.flow !== state.flow || place.demo !== state.demo;
  if (isNew && hash === location.hash) set({ ...place, result: null, chosen: null, search: NO_SEARCH, shownText: 0, shownTable: "new" });
}

function showPlace(flow, demo) {
  for (const link of all("[data-flow]")) {
    link.href = address(link.dataset.flow, demo);
    link.ariaCurrent = link.dataset.flow === flow ? "page" : null;
  }
  for (const link of all("[data-demo]")) link.href = address(flow, link.dataset.demo);
  byId("demo").hidden = !demo;
}

function showNotice(notice) {
  byId("notice").className = notice?.isError ? "error" : "";
  const close = button("×", () => set({ notice: null }), { ariaLabel: "Dismiss", className: "quiet" });
  fill(byId("notice"), notice && [h("span", {}, notice.isError ? notice.text : capitalised(notice.text)), notice.hasUndo && button("Undo", undo), close]);
}

function showWaiting(isSlow) {
  const isRewriting = state.flow === "simplify" || (state.flow === "summarize" && work().texts.options.method === "rewrite");
  const why = isRewriting && " The first time, a model is downloaded, which can take minutes.";
  fill(byId("waiting"), isSlow && [h("span", {}, "Still working…", why), button("Stop", stopWaiting)]);
}

function closeMenus(but) {
  const open = all(".menu[open]").filter((menu) => menu !== but);
  for (const menu of open) menu.open = false;
  return open.length > 0;
}

// The innermost thing that is going on.
function cancel() {
  if (closeMenus() || byId("paste").open) return;
  if (state.isSlow) return stopWaiting();
  if (state.search.cells.length) return set({ search: NO_SEARCH, refusal: null });
  const word = state.chosen && byId("report").querySelector(".chosen");
  for (const form of all("#panel form")) form.reset();
  getSelection().removeAllRanges();
  choose(null);
  set({ notice: null });
  if (word) Object.assign(word, { tabIndex: word.tabIndex }).focus({ preventScroll: true });
}

function onKey(event) {
  if (event.key === "Escape") cancel();
  const isTyping = event.target.matches("input:not([type=file]), textarea");
  if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || isTyping) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
}

await restore();
await followAddress();
watch(() => [state.flow, state.demo], showPlace);
watch(() => [state.notice], showNotice);
watch(() => [state.isSlow], showWaiting);
watch(() => [state.desks[deskName()]], ({ past, future }) => {
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
});
for (const start of [keepLoading, showBoxes, showResults, showPanels, showDownloads, listenForChoices]) start();
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("forget").onclick = () => confirm("Forget your files, and all that you have taught? This can’t be undone.") && forget();
addEventListener("hashchange", followAddress);
addEventListener("keydown", onKey);
addEventListener("click", ({ target }) => closeMenus(target.closest("summary")?.parentElement));
set({});
