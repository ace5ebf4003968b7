// Keeps the result, and what is known of the chosen words, in step with the work.
import { reading, subjectOf, writing } from "./requests.js";
import { latest, post } from "./server.js";
import { set, state, watch, work } from "./state.js";
import { target } from "./tasks.js";

async function draft({ write }, view, signal) {
  if (!write.style || !write.table.length) return null;
  const request = writing(write);
  return { request, draft: await post("/page/draft", { ...request, view }, { signal }) };
}

async function reviews(own, flow, signal) {
  const { table, season, files } = subjectOf(own);
  if (!files || (flow === "check" && !table.length)) return null;
  const found = [];
  for (const text of await files(signal)) {
    const request = reading(flow, text, table, { ...own.texts, ...(season && !own.texts.season.length && { season }) });
    found.push({ request, ...(await post(`/api/${flow}`, { ...request, format: "review" }, { signal })) });
  }
  return { reviews: found };
}

// Only the newest of a name is heard from.
async function load(name, ask, take) {
  const signal = latest(name);
  const outcome = await ask(signal).catch((error) => ({ error: error.message }));
  if (!signal.aborted) take(outcome);
}

export function keepLoading() {
  watch(
    () => [work(), state.flow, state.view, state.attempt],
    (own, flow, view) => {
      set({ isStale: true });
      const ask = (signal) => (flow === "write" ? draft(own, view, signal) : reviews(own, flow, signal));
      load("result", ask, (result) => set({ result, isStale: false }));
    },
  );
  watch(
    () => [state.result, target()?.key, state.search],
    (result, _, search) => {
      const own = target();
      const asked = { ...result?.request, at: own?.at, ...search, are_the_examples: state.shownTable === "example" };
      const ask = async (signal) => (own && !own.question ? post("/page/inspect", asked, { signal }) : null);
      load("inspection", ask, (found) => set({ inspection: found && { ...found, key: own.key } }));
    },
  );
}
