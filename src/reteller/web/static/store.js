// The desks, as the browser keeps them. All tabs share the user's own, which has a revision number.
import { newDesk } from "./state.js";

const otherTabs = new BroadcastChannel("reteller");
let database = null;
let revision = 0; // of the user's desk, as this tab has it

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error ?? new Error("not saved"));
  });

export async function open(onChangeElsewhere) {
  const opening = indexedDB.open("reteller", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("desks");
  database = await settled(opening);
  otherTabs.onmessage = onChangeElsewhere;
}

// For the user's own desk, null if this tab has the latest.
export async function load(name) {
  const desks = database.transaction("desks").objectStore("desks");
  const [desk, latest = 0] = await Promise.all([name, "revision"].map((key) => settled(desks.get(key))));
  if (name === "own") {
    if (latest === revision) return null;
    revision = latest;
  }
  return desk ?? newDesk();
}

// False, with nothing saved, if another tab has changed the user's desk since this one loaded it.
export async function save(name, desk, { overwrite = false } = {}) {
  if (!database) return true;
  const transaction = database.transaction("desks", "readwrite");
  const desks = transaction.objectStore("desks");
  const latest = (await settled(desks.get("revision"))) ?? 0;
  if (name === "own" && latest !== revision && !overwrite) return false;
  desks.put(desk, name);
  if (name === "own") desks.put(latest + 1, "revision");
  await settled(transaction);
  if (name === "own") otherTabs.postMessage((revision = latest + 1));
  return true;
}
