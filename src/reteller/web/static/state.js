// The page's one state. Nothing in it is changed in place, so a watcher compares by identity.

// What the user has given and taught. Each change makes a new one, which is what Undo goes back over.
export const EMPTY = {
  write: {
    like: [], like_table: [], table: [], season: [], options: {},
    style: null, // { file, hasTable, suffix, edits }: the example as it has been taught
    fills: [], // { at, text }: the user's words for this report. An empty text is a gap left out.
    earlierFills: [], // those of the report before, to start from
  },
  texts: { text: [], table: [], season: [], options: {} }, // to check, summarise or simplify
};

export const newDesk = (work = EMPTY, name = "") => ({ work, name, past: [], future: [] });

export const state = {
  desks: { own: newDesk(), demo: newDesk() },
  flow: "write",
  demo: "",
  view: "draft",
  shownTable: "new",
  shownText: 0,
  result: null, // { request, error } or, for the request, a draft or reviews
  isStale: false, // while the next result is on its way
  attempt: 0,
  chosen: null, // the span of the example that the user has pointed to
  isPanelUp: false, // on a phone, where it would cover the report
  putOff: [], // questions and gaps, by their keys
  search: { cells: [], limit: "", suggest: false },
  inspection: null,
  refusal: null, // { text, edit }: with an edit, the user may insist on it
  notice: null, // { text, isError, hasUndo }
  isSlow: false,
};

export const NO_SEARCH = state.search;
export const deskName = () => (state.demo ? "demo" : "own");
export const work = () => state.desks[deskName()].work;

const watchers = [];
let isDue = false;

export function set(changes) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const watcher of watchers) watcher();
  });
}

// Calls `run` with the values that `select` lists, whenever one of them has changed.
export function watch(select, run) {
  let last = [];
  watchers.push(() => {
    const values = select();
    if (last.length && values.every((value, index) => value === last[index])) return;
    last = values;
    run(...values);
  });
}

export const warn = (error) => error.name === "AbortError" || set({ notice: { text: error.message, isError: true } });
