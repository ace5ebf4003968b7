// Changes to the work, one at a time, with Undo. The browser keeps it all; the server keeps nothing.
import { NO_SEARCH, deskName, newDesk, set, state, warn } from "./state.js";
import { load, open, save } from "./store.js";
import { forgetUnsent } from "./unsent.js";

const MOST_STEPS = 100;
const MOST_CHARACTERS = 30_000_000; // of the styles that Undo can go back to
const AT_REST = { chosen: null, search: NO_SEARCH, refusal: null, notice: null };
const UNSAVED = "This browser can’t keep your work. Download the style before you leave the page.";
const OVERTAKEN = "Another tab has changed your work, which is now shown here. Your last change was not made.";
let queue = Promise.resolve();

function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

const show = (name, desk, changes) => set({ desks: { ...state.desks, [name]: desk }, ...changes });
const unsaved = () => warn(new Error(UNSAVED));

async function catchUp() {
  const desk = await load("own");
  if (desk) show("own", desk, deskName() === "own" && AT_REST);
}

// A change is saved before it is shown, and only on top of the work that it was made to.
async function put(name, desk, changes, options) {
  const isSaved = await save(name, desk, options).catch(() => null);
  if (isSaved === false) {
    await catchUp();
    throw new Error(OVERTAKEN);
  }
  show(name, desk, { ...AT_REST, ...changes });
  if (!isSaved) unsaved();
}

// `next` gives the new part of the work, and perhaps a notice. If it fails, nothing has changed.
export function change(part, next, name = deskName()) {
  return inTurn(async () => {
    const desk = state.desks[name];
    const { notice, ...changes } = await next(desk.work[part]);
    const work = { ...desk.work, [part]: { ...desk.work[part], ...changes } };
    const steps = Math.min(MOST_STEPS, Math.ceil(MOST_CHARACTERS / (work.write.style?.file.text.length ?? 1)));
    const past = [...desk.past, desk.work].slice(-steps);
    await put(name, { ...desk, work, past, future: [] }, { notice: notice && { text: notice, hasUndo: true } });
  });
}

function step(from, to) {
  return inTurn(async () => {
    const desk = state.desks[deskName()];
    if (desk[from].length) await put(deskName(), { ...desk, work: desk[from].at(-1), [from]: desk[from].slice(0, -1), [to]: [...desk[to], desk.work] });
  }).catch(warn);
}

export const undo = () => step("past", "future");
export const redo = () => step("future", "past");
export const replace = (name, make) => inTurn(async () => put(name, await make()));
export const forget = () => inTurn(() => put("own", newDesk(), {}, { overwrite: true })).then(forgetUnsent);

export async function restore() {
  try {
    await open(() => inTurn(catchUp).catch(unsaved));
    const [own, demo] = await Promise.all(["own", "demo"].map(load));
    set({ desks: { own: own ?? newDesk(), demo } });
  } catch {
    unsaved();
  }
}
