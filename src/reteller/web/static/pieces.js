// What the panel's question and its inspector are both made of.
import { button, capitalised, h } from "./dom.js";
import { keyOf } from "./tasks.js";

export function quotation(pieces) {
  const piece = ({ text, at, chosen }) => h("span", { className: chosen ? "chosen" : "", dataset: at ? { at: keyOf(at) } : {} }, text);
  return h("blockquote", {}, h("small", {}, "Last time"), pieces.map(piece));
}

// Each says what it would print now. Pointing at one lights its cells.
export function optionList(options, take) {
  const item = (option) => {
    const { gloss, result, fits, in_example, cells } = option;
    const mismatch = in_example ? `Last time this would have given “${in_example}”.` : "Last time’s table has no value for this.";
    const content = [h("b", {}, result || "—"), h("span", {}, capitalised(gloss), fits === false && h("small", { className: "mismatch" }, mismatch))];
    return h("li", {}, button(content, () => take(option), { className: "option", dataset: { cells: cells.join(" ") } }));
  };
  return h("ul", { className: "options" }, h("li", { className: "legend" }, h("small", {}, "Prints now"), h("small", {}, "If it means")), options.map(item));
}

// One line to type in, and the button that takes it.
export function line(name, label, value, verb, take, properties = {}) {
  const input = h("input", { name, defaultValue: value, autocomplete: "off", ...properties });
  const onsubmit = (event) => {
    event.preventDefault();
    take(input.value.trim());
  };
  return h("form", { className: "line", onsubmit }, h("label", {}, label, input), h("button", {}, verb));
}
