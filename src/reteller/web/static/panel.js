// The panel that leads through the questions and the gaps, and says when the report is ready.
import { teach } from "./actions.js";
import { choose } from "./choosing.js";
import { button, byId, capitalised, counted, fill, h } from "./dom.js";
import { reportDownloads } from "./downloads.js";
import { inspector } from "./inspector.js";
import { optionList, quotation } from "./pieces.js";
import { NO_SEARCH, set, state, watch, work } from "./state.js";
import { inspection, target, tasks } from "./tasks.js";

const cautionsOf = ({ facts, false: untrue, oldCharts }) =>
  [
    untrue.length && `The table contradicts your “${untrue.join("”, “")}”.`,
    ...oldCharts.map((name) => `${capitalised(name)} still shows last time’s figures. Change it in the downloaded report.`),
    !facts && "Nothing in it comes from the table.",
  ].filter(Boolean);

function header(own, draft) {
  const open = tasks();
  const questions = open.filter((task) => task.question).length;
  const counts = open.length ? [[questions, "question"], [open.length - questions, "gap"]] : [[cautionsOf(draft).length, "problem"]];
  const left = counts.filter(([count]) => count).map((pair) => counted(...pair));
  const later = () => set({ putOff: [...state.putOff.filter((key) => key !== own.key), own.key], search: NO_SEARCH, refusal: null });
  const fold = () => set({ isPanelUp: !state.isPanelUp });
  const folding = state.isPanelUp ? button("Hide", fold, { className: "folding quiet" }) : button(open.length ? "Start" : "Finish", fold, { className: "folding main" });
  return h(
    "header",
    {},
    h("span", { className: `badge ${left.length ? (questions ? "doubtful" : "gap") : "true"}`, role: "status" }, left.length ? `${left.join(" and ")} left` : "Nothing left to do"),
    state.chosen ? button("Close", () => choose(null), { className: "quiet", title: "Escape" }) : [open.length > 1 && button("Later", later, { className: "later quiet" }), folding],
  );
}

function question({ at, words, pieces, answers }) {
  return [
    h("h2", {}, `What did “${words}” stand for?`),
    quotation(pieces),
    optionList(answers, ({ action, formula }) => teach({ action, at, value: formula })),
    button("Something else…", () => choose(at, { isUnasked: true }), { className: "quiet" }),
  ];
}

function ready(draft) {
  const { facts, warnings, leftOut } = draft;
  const { report, style } = state.isStale ? {} : reportDownloads();
  const notes = warnings.length + leftOut.length;
  const cautions = cautionsOf(draft);
  return [
    h("h2", {}, cautions.length ? "Not ready yet" : "Read it through, and send it"),
    cautions.map((caution) => h("p", { className: "refusal" }, caution)),
    h("p", {}, `${capitalised(counted(facts, "fact"))} from the table. Click any words that are wrong, and it will hold next time too.`),
    notes > 0 && h("p", {}, `Below the table ${notes === 1 ? "is a note" : `are ${notes} notes`} on what was left out, or is worth knowing.`),
    !work().write.style?.hasTable && h("p", {}, h("small", {}, "Without the table that last time’s report came from, nothing could be proved against it.")),
    h("div", { className: "row" }, button("Download the report", report?.run, { className: "main" }), button("Save the style", style?.run, { title: style?.hint ?? "" })),
  ];
}

function refusal({ text, edit }) {
  const insist = edit && button("Use it anyway", () => teach({ ...edit, insist: true }));
  return h("div", { className: "refusal", role: "alert" }, h("p", {}, "That wasn’t changed: ", text, "."), insist);
}

function showPanel() {
  const [panel, own, draft] = [byId("panel"), target(), state.result?.draft];
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  const typed = panel.dataset.key === own?.key ? [...panel.querySelectorAll("[name]")] : [];
  panel.dataset.key = own?.key ?? "";
  panel.classList.toggle("raised", Boolean(state.chosen));
  panel.classList.toggle("folded", !state.chosen && !state.isPanelUp);
  const body = () => (own.question ? question(own.question) : inspection() ? inspector(inspection()) : h("p", { className: "waiting" }, "Looking…"));
  fill(panel, draft && [header(own, draft), state.refusal && refusal(state.refusal), own ? body() : ready(draft)]);
  // What the user is typing outlasts a new reply.
  for (const input of typed) {
    const same = panel.querySelector(`[name=${input.name}]`);
    if (same && input.value !== input.defaultValue) same.value = input.value;
    if (same && input.closest("details")?.open) same.closest("details").open = true;
  }
  if (focused) (panel.querySelector(`[name=${focused.name || "none"}]`) ?? panel).focus({ preventScroll: true });
  if (state.refusal) panel.scrollTo(0, 0);
}

export function showPanels() {
  watch(() => [state.result, state.isStale, target()?.key, inspection(), state.chosen, state.refusal, state.putOff, state.isPanelUp], showPanel);
}
