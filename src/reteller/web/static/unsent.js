// Words that the user has typed for a gap and not yet used. They outlast a click elsewhere and a reload.
import { work } from "./state.js";

// A browser that keeps nothing has already been warned of.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const forgetUnsent = () => stored((storage) => storage.clear());

// For a form with one line, which is about the span `at` of the example.
export function keepUnsent(form, at) {
  const { like, table } = work().write;
  const key = JSON.stringify([[...like, ...table].map((file) => file.name), at]);
  const input = form.querySelector("input");
  input.value = stored((storage) => storage.getItem(key)) ?? input.value;
  form.addEventListener("input", () => stored((storage) => storage.setItem(key, input.value)));
  for (const name of ["submit", "reset"]) form.addEventListener(name, () => stored((storage) => storage.removeItem(key)));
}
