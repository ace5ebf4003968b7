// Changes to the work, one at a time, with Undo. The browser keeps it all; the server keeps nothing.
import { NO_SEARCH, deskName, newDesk, set, state, warn, watch } from "./state.js";

const MOST_STEPS = 100;
const MOST_CHARACTERS = 30_000_000; // of the styles that Undo can go back to
const AT_REST = { chosen: null, search: NO_SEARCH, refusal: null, notice: null };
let queue = Promise.resolve();

function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

const put = (name, desk, changes) => set({ desks: { ...state.desks, [name]: desk }, ...AT_REST, ...changes });

// `next` gives the new part of the work, and perhaps a notice. If it fails, nothing has changed.
export function change(part, next, name = deskName()) {
  return inTurn(async () => {
    const desk = state.desks[name];
    const { notice, ...changes } = await next(desk.work[part]);
    const work = { ...desk.work, [part]: { ...desk.work[part], ...changes } };
    const steps = Math.min(MOST_STEPS, Math.ceil(MOST_CHARACTERS / (work.write.style?.file.text.length ?? 1)));
    const past = [...desk.past, desk.work].slice(-steps);
    put(name, { ...desk, work, past, future: [] }, { notice: notice && { text: notice, hasUndo: true } });
  });
}

function step(from, to) {
  return inTurn(() => {
    const desk = state.desks[deskName()];
    if (desk[from].length) put(deskName(), { ...desk, work: desk[from].at(-1), [from]: desk[from].slice(0, -1), [to]: [...desk[to], desk.work] });
  });
}

export const undo = () => step("past", "future");
export const redo = () => step("future", "past");
export const replace = (name, make) => inTurn(async () => put(name, await make()));
export const forget = () => replace("own", () => newDesk());

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function restore() {
  const unsaved = () => warn(new Error("This browser can’t keep your work. Download the style before you leave the page."));
  try {
    const opening = indexedDB.open("reteller", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("desks");
    const database = await settled(opening);
    let saved = (await settled(database.transaction("desks").objectStore("desks").get("all"))) ?? state.desks;
    set({ desks: saved });
    watch(() => [state.desks], (desks) => {
      if (desks === saved) return;
      const transaction = database.transaction("desks", "readwrite");
      transaction.onabort = unsaved;
      transaction.objectStore("desks").put((saved = desks), "all");
      transaction.commit();
    });
  } catch {
    unsaved();
  }
}
