// What is left to do, and which words the panel is about.
import { state, work } from "./state.js";

export const keyOf = (at) => at.join();
export const holds = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1];

// Questions come first, since an answer may close a gap.
export function tasks() {
  const { questions = [], gaps = [] } = state.result?.draft ?? {};
  const isOpen = (at) => !work().write.fills.some((fill) => holds(fill.at, at));
  const every = [...questions.map((question) => ({ at: question.at, question })), ...gaps.map((at) => ({ at }))];
  const open = every.filter(({ at }) => isOpen(at)).map((task) => ({ ...task, key: `${task.question ? "question" : "gap"} ${keyOf(task.at)}` }));
  return open.sort((a, b) => state.putOff.indexOf(a.key) - state.putOff.indexOf(b.key));
}

export function target() {
  const { chosen, result } = state;
  if (!result?.draft) return null;
  if (!chosen) return tasks()[0] ?? null;
  const question = !chosen.isUnasked && result.draft.questions.find(({ at }) => holds(at, chosen.at));
  return { at: question ? question.at : chosen.at, question, key: `${question ? "question" : "chosen"} ${keyOf(chosen.at)}` };
}

// Until it comes, the last one is of other words.
export const inspection = () => (state.inspection?.key === target()?.key ? state.inspection : null);
export const mayPick = () => ["figure", "direction", "row", "rows"].includes(inspection()?.kind);
