// The report beside its table, a text's review, or what is still missing for either.
import { choose, spanOf } from "./choosing.js";
import { all, button, byId, capitalised, counted, fill, fillTabs, h } from "./dom.js";
import { subjectOf } from "./requests.js";
import { NO_SEARCH, set, state, watch, work } from "./state.js";
import { holds, inspection, keyOf, mayPick, target } from "./tasks.js";

const VIEWS = { draft: "Draft", finished: "Finished", changes: "What changed", example: "Last time" };
const TABLES = { new: "New table", example: "Old table" };
const HINT = "Point at a fact to see where it comes from. Click or select any words to change them.";
const PURPOSES = {
  write: ["This period’s report, in last period’s words", "Give reteller a report that you already have and a new table. Correct it once, and it holds every time after."],
  check: ["Check a text against its table", "Each figure, direction and rank is found true, false or unsupported."],
  summarize: ["Shorten a text", "The summary has no number or name that the text lacks."],
  simplify: ["Put a text in plainer words", "Each sentence shows the one that it came from."],
};
const SUBJECTS = { check: "Checking", summarize: "A summary of", simplify: "In plainer words:" };

// The server has escaped all that users wrote. What hasn't changed keeps its scrolling and its focus.
function showHtml(element, html) {
  if (element.shown !== html) element.innerHTML = element.shown = html;
}

function missing(flow, own) {
  if (flow !== "write") return subjectOf(own).files ? "Now add its table." : "";
  if (own.write.like.length) return "Now add the new table.";
  return own.write.table.length || own.write.like_table.length ? "Now add last time’s report." : "";
}

function welcome(flow) {
  const next = missing(flow, work());
  const demos = all("#more [data-demo]").map((link) => link.cloneNode(true));
  const [title, purpose] = PURPOSES[flow];
  return h("div", { className: "empty" }, h("h2", {}, next || title), h("p", {}, purpose, " Nothing leaves this computer."), !next && h("p", {}, demos));
}

function failure(error) {
  return h("div", { className: "card failure", role: "alert" }, h("p", {}, capitalised(error)), button("Try again", () => set({ attempt: state.attempt + 1 })));
}

function showResult(result, shownText, isWaiting) {
  const reviews = result?.reviews ?? [];
  const review = reviews[shownText] ?? reviews[0];
  byId("toolbar").hidden = !review && !result?.draft;
  byId("draft").hidden = !result?.draft;
  if (review) byId("result").innerHTML = review.html;
  else fill(byId("result"), result ? result.error && failure(result.error) : !isWaiting && welcome(state.flow));
  if (!review) return;
  const falseIn = ({ findings }) => findings.filter(({ verdict }) => verdict === "false").length;
  const names = reviews.map((own) => `${own.request.text.name}${falseIn(own) ? ` (${falseIn(own)} false)` : ""}`);
  const { text, table } = review.request;
  const against = state.flow === "check" ? ` against ${table.map((file) => file.name).join(", ")}` : "";
  fill(byId("subject"), `${SUBJECTS[state.flow]} ${subjectOf(work()).name ?? text.name}${against}`);
  fillTabs(byId("views"), reviews.length > 1 ? names : [], reviews.indexOf(review), (key) => set({ shownText: Number(key) }));
}

function remarks({ leftOut, warnings, workings, facts }) {
  const card = (title, items) => items.length > 0 && h("section", { className: "card remarks" }, h("h2", {}, title), h("ul", {}, items));
  const passage = ({ text, reason, at, slide }) => h("li", {}, h("span", {}, h("q", {}, text), h("small", {}, slide && `Slide ${slide}: `, reason)), at && button("Change", () => choose(at)));
  const summary = h("summary", {}, `Where it all comes from: ${counted(facts, "fact")}`);
  return [
    card("Also left out", leftOut.map(passage)),
    card("Worth knowing", warnings.map((warning) => h("li", {}, capitalised(warning)))),
    h("details", { className: "card" }, summary, h("div", { innerHTML: workings })),
  ];
}

function showDraft(draft, view, shownTable) {
  fill(byId("remarks"), draft && remarks(draft));
  if (!draft) return;
  fill(byId("subject"), "The new report");
  fillTabs(byId("views"), VIEWS, view, (key) => set({ view: key }));
  fillTabs(byId("tables"), draft.exampleTable ? TABLES : {}, shownTable, (key) => set({ shownTable: key, search: NO_SEARCH }));
  showHtml(byId("report"), draft.text);
  // A chart that was drawn again has a fact for each value.
  for (const chart of all("#report .chart")) {
    const isOld = view !== "example" && !chart.querySelector("mark");
    chart.classList.toggle("old", isOld);
    chart.caption.textContent = isOld ? "Chart: not refreshed" : "Chart";
  }
  showHtml(byId("table"), (shownTable === "example" && draft.exampleTable) || draft.table);
  byId("table").dataset.of = draft.exampleTable ? shownTable : "new";
  fill(byId("draft").querySelector(".note"), h("li", {}, h("small", {}, HINT)));
}

function markChoices() {
  const at = inspection()?.at ?? target()?.at;
  const leftOut = work().write.fills.filter(({ text }) => !text).map((fill) => keyOf(fill.at));
  for (const word of all("#report [data-at]")) {
    word.classList.toggle("chosen", Boolean(at) && holds(at, spanOf(word)));
    word.classList.toggle("skipped", word.matches(".gap") && leftOut.includes(word.dataset.at));
  }
  byId("table").classList.toggle("picking", mayPick());
  for (const cell of all("#table td[data-cell]")) cell.classList.toggle("picked", state.search.cells.includes(cell.dataset.cell));
}

// The page opens at the report's start, and follows the questions once the user has begun on them.
function keepInView() {
  const hasBegun = state.chosen || state.isPanelUp || byId("panel").contains(document.activeElement);
  if (hasBegun) requestAnimationFrame(() => byId("report").querySelector(".chosen")?.scrollIntoView({ block: "nearest" }));
}

export function showResults() {
  watch(() => [state.result, state.shownText, !state.result && state.isStale, state.result ? null : work(), state.flow], showResult);
  watch(() => [state.result?.draft, state.view, state.shownTable], showDraft);
  watch(() => [state.result, state.shownTable, target()?.key, inspection(), state.search, work()], markChoices);
  watch(() => [target()?.key, state.isPanelUp], keepInView);
  watch(() => [state.isStale], (isStale) => {
    for (const id of ["result", "draft"]) byId(id).ariaBusy = String(isStale);
  });
}
