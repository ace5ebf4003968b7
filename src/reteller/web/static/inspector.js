// What some words are now, and all that they can be made instead.
import { fillIn, teach } from "./actions.js";
import { choose, spanOf } from "./choosing.js";
import { all, button, byId, capitalised, counted, h } from "./dom.js";
import { line, optionList, quotation } from "./pieces.js";
import { NO_SEARCH, set, state, work } from "./state.js";
import { holds, keyOf } from "./tasks.js";
import { keepUnsent } from "./unsent.js";

const STATES = {
  table: "This follows the table.",
  constant: "This stays the same in every report.",
  standing: "These words stay in every report.",
  gap: "This is left out.",
  plain: "These words stay, while their sentence does.",
};
// For each kind of words: the heading, how to pick cells for it, and the button that asks for ideas.
const KINDS = {
  figure: ["Take it from the table", "Click its cell, or two cells for this minus that or this over that.", "Suggest cells"],
  direction: ["Say what it compares", "Click the two cells that are compared.", "Suggest comparisons"],
  row: ["Say which row it is", "To rank by something else, click a cell of it in any row, or two to compare.", "Suggest rankings"],
  rows: ["Say which rows count", "Click the cell that is tested, in any row, or two to compare.", "Suggest conditions"],
  date: ["Say which date it is", "", "Suggest dates"],
};
const MARKINGS = {
  restore: ["Bring it back", "with its figures, names and dates kept up to date"],
  constant: ["Keep it as it is", "a target, or anything else that doesn’t change"],
  standing: ["Keep these words", "exactly, in every report"],
  gap: ["Make it a gap", "to write afresh or leave out each time"],
};

const search = (changes) => set({ search: { ...state.search, ...changes }, refusal: null });
const section = (title, ...content) => h("section", {}, h("h3", {}, title), content);
const folded = (title, content) => h("details", {}, h("summary", {}, title), content);

function status({ state: own, reason, current }) {
  if (reason) return h("p", {}, `Left out: ${reason}.`);
  if (!current || own !== "table") return h("p", {}, STATES[own]);
  return h("p", { dataset: { cells: current.cells.join(" ") } }, h("b", {}, current.result || "Nothing"), `: ${current.gloss}.`);
}

// The words that the user clicked, which need not be the example's.
function asShown(at) {
  const words = all("#report [data-at]").filter((word) => holds(at, spanOf(word)));
  if (!words.length || words.some((word) => word.matches(".gap"))) return "";
  const range = new Range();
  range.setStartBefore(words[0]);
  range.setEndAfter(words.at(-1));
  return range.toString();
}

function fromTheTable({ kind, bound, options }) {
  const [title, howToPick, suggest] = KINDS[kind];
  const { cells, limit } = state.search;
  const canSuggest = work().write.style.hasTable;
  const take = ({ formula }) => teach({ action: "bind", at: bound, value: formula });
  const none = cells.length ? "Those cells don’t give this. Try others." : canSuggest && "Nothing else in last time’s table gives this.";
  return section(
    title,
    options?.length ? optionList(options, take) : options && none && h("p", {}, none),
    cells.length && ["rows", "direction"].includes(kind) && line("limit", "Against the number", limit, "Try", (value) => search({ limit: value })),
    h(
      "div",
      { className: "row" },
      h("small", {}, cells.length ? `${capitalised(counted(cells.length, "cell"))} picked.` : howToPick),
      howToPick && button("Go to the table", () => byId("tables").scrollIntoView(), { className: "to-the-table" }),
      cells.length ? button("Start again", () => set({ search: NO_SEARCH })) : !options && canSuggest && button(suggest, () => search({ suggest: true })),
    ),
  );
}

function ownWords({ at, words, reason }) {
  const { fills, earlierFills } = work().write;
  const own = fills.find((fill) => holds(fill.at, at));
  const draft = own?.text || earlierFills.find((fill) => keyOf(fill.at) === keyOf(at))?.text || (reason ? "" : words);
  const form = line("words", "Your words, for this report only", draft, "Use", (text) => fillIn(own?.at ?? at, text), { required: true, placeholder: words });
  keepUnsent(form, at);
  if (!reason && !own) return folded("Write something else, for this report only", form);
  const other = own ? button(own.text ? "Remove my words" : "Open the gap again", () => fillIn(own.at, null)) : button("Leave it out this time", () => fillIn(at, ""));
  return h("section", {}, form, h("div", { className: "row" }, other));
}

function markings({ at, actions, loose }) {
  const marking = (action) => button([MARKINGS[action][0], h("small", {}, MARKINGS[action][1])], () => teach({ action, at }));
  const finding = (figure) => button([`Find “${figure.text}”`, h("small", {}, "in the table")], () => choose(figure.at));
  const buttons = [...loose.map(finding), ...actions.filter((action) => action in MARKINGS).map(marking)];
  return buttons.length && section("From now on", h("div", { className: "markings" }, buttons));
}

export function inspector(found) {
  if (found.error) return h("p", { className: "refusal", role: "alert" }, capitalised(found.error));
  const { at, bound, words, sentence, actions, kind, current, reason } = found;
  const isGap = Boolean(reason) || work().write.fills.some((fill) => holds(fill.at, at));
  const isTableFirst = kind === "figure" || !isGap;
  const table = kind && fromTheTable(found);
  const own = found.isOneSentence && ownWords(found);
  const revise = (value) => teach({ action: "revise", at, value });
  const bind = (value) => teach({ action: "bind", at: bound, value });
  return [
    h("h2", {}, reason && !state.chosen ? "What goes here?" : `“${asShown(at) || words}”`),
    quotation(found.pieces),
    h("div", { className: "row" }, status(found), keyOf(sentence) !== keyOf(at) && button("Select the sentence", () => choose(sentence), { className: "quiet" })),
    actions.includes("revise") && line("target", "A new value, from now on", current?.result || words, "Change", revise, { required: true }),
    isTableFirst && table,
    isGap && own,
    !isTableFirst && table,
    markings(found),
    !isGap && own,
    actions.includes("bind") && folded("Write a formula", line("formula", "Formula", current?.formula ?? "", "Bind", bind, { required: true, spellcheck: false })),
  ];
}
