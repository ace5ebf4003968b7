export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// An element with these properties and children. Strings among them stay text.
export function h(tag, { dataset = {}, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, dataset);
  if (children.length) fill(element, children);
  return element;
}

// Children that are empty, false or 0 are left out.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export const button = (label, onclick, properties = {}) => h("button", { type: "button", onclick, ...properties }, label);

const tabs = (labels, current, choose) =>
  Object.entries(labels).map(([key, label]) => button(label, () => choose(key), { ariaPressed: String(key === String(current)) }));

// A tab that was pressed is made anew, and has to keep the keyboard.
export function fillTabs(element, ...choice) {
  const hadFocus = element.contains(document.activeElement);
  fill(element, tabs(...choice));
  if (hadFocus) element.querySelector("[aria-pressed=true]")?.focus();
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
