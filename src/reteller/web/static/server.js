// Requests, and files on their way in and out.
import { set } from "./state.js";

const MOST_BYTES = 50_000_000;
const PATIENCE = 2000; // milliseconds, after which the page says that it is still working
const UNREACHABLE = "reteller isn’t answering. Is “reteller serve” still running? Your work is kept.";
const FAILED = "reteller went wrong on this. Your work is kept; the window where it runs has the details.";
const pending = new Set();
const newest = new Map();

// Rejects with a message for the user, or with an AbortError if `signal` gives the request up.
export async function post(route, body, { signal, as = "json" } = {}) {
  const request = { stop: new AbortController(), isSlow: false };
  const tell = () => set({ isSlow: [...pending].some((own) => own.isSlow) });
  const timer = setTimeout(() => tell((request.isSlow = true)), PATIENCE);
  pending.add(request);
  try {
    const reply = await fetch(route, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.any([request.stop.signal, signal].filter(Boolean)),
    });
    if (reply.ok) return await reply[as]();
    const { detail } = await reply.json().catch(() => ({ detail: FAILED }));
    throw Object.assign(new Error(detail), { status: reply.status });
  } catch (error) {
    throw error instanceof TypeError ? new Error(UNREACHABLE) : error;
  } finally {
    clearTimeout(timer);
    pending.delete(request);
    tell();
  }
}

export function stopWaiting() {
  for (const request of pending) request.stop.abort(new Error("Stopped. Nothing has changed."));
}

// A signal that gives up as soon as another is asked for under the same name.
export function latest(name) {
  newest.get(name)?.abort();
  newest.set(name, new AbortController());
  return newest.get(name).signal;
}

export function upload(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is over the limit of ${MOST_BYTES / 1e6} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: file.size ? reader.result.split(",").pop() : "" });
    reader.onerror = () => reject(new Error(`can’t read ${file.name}`));
    reader.readAsDataURL(file);
  });
}

export function save(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
