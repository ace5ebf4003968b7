// The boxes for files, and the options.
import { give, remove, setOptions } from "./actions.js";
import { all, button, byId, fill, h } from "./dom.js";
import { isStyle, subjectOf } from "./requests.js";
import { state, watch, work } from "./state.js";

const TEXTS = "Word, PowerPoint, Markdown or text";
const TABLES = "Excel, ODS, CSV or JSON";
const SEASON = { name: "season", title: "The season, for a game", hint: "Results and fixtures: Date, Home, Away and the two scores", isSingle: true };
const partOf = (flow) => (flow === "write" ? "write" : "texts");

function boxesOf(flow, own) {
  if (flow === "write") {
    const { like, like_table, style } = own.write;
    const isHeld = like.some(isStyle) && style.hasTable && !like_table.length;
    return [
      { name: "like", title: "1. Last time’s report", hint: "Word, PowerPoint, text or a saved style" },
      { name: "like_table", title: "2. The table it came from", hint: isHeld ? "The style holds it" : "If you have it, every figure is proved", isHeld },
      { name: "table", title: "3. The new table", hint: TABLES },
    ];
  }
  const { name, table } = subjectOf(own);
  return [
    { name: "text", title: "1. The text", hint: name ? `Using ${name}` : TEXTS },
    {
      name: "table",
      title: flow === "check" ? "2. Its table" : "2. Its table, to check the result",
      hint: table.length ? `Using ${table.map((file) => file.name).join(", ")}` : TABLES,
    },
  ];
}

// A file input that covers its box takes dropped files by itself.
function box(part, { name, title, hint, isHeld, isSingle }) {
  const files = work()[part][name];
  const onchange = ({ target }) => {
    if (target.files.length) give(part, name, [...target.files]);
    target.value = "";
  };
  const chip = (file) =>
    h("span", { className: "file" }, h("span", {}, file.name), button("×", () => remove(part, name, file), { ariaLabel: `Remove ${file.name}` }));
  return h(
    "div",
    { className: `box ${files.length || isHeld ? "filled" : ""}` },
    h("input", { type: "file", name, multiple: !isSingle, disabled: Boolean(isHeld), ariaLabel: title, onchange }),
    h("b", {}, title),
    files.length ? h("span", { className: "files" }, files.map(chip)) : h("small", {}, hint),
    !files.length && !isHeld && h("span", { className: "invitation", ariaHidden: "true" }, "Choose a file, or drop it here"),
    name === "text" && button("Paste", () => byId("paste").showModal(), { className: "paste" }),
  );
}

function showOptions(flow, options) {
  const [details, form] = [byId("options"), byId("options").querySelector("form")];
  for (const label of all("[data-flows]", details)) label.hidden = !label.dataset.flows.split(" ").includes(flow);
  form.reset();
  for (const [name, value] of Object.entries(options)) form.elements[name].value = value;
}

// Apart from the form, so that a file that arrives doesn't clear what is being typed.
function showSeasonAndSummary(flow, _options, season) {
  const [details, form] = [byId("options"), byId("options").querySelector("form")];
  const shown = all("label:not([hidden]) :is(input, textarea)", form).map((input) => input.value).filter(Boolean);
  const files = byId("season").hidden ? [] : season.map((file) => file.name);
  details.querySelector("small").textContent = [...shown, ...files].join(" · ");
  fill(byId("season"), box(partOf(flow), SEASON));
}

export function showBoxes() {
  watch(
    () => [state.flow, JSON.stringify(boxesOf(state.flow, work())), ...["like", "like_table", "text", "table"].map((name) => work()[partOf(state.flow)][name])],
    (flow) => fill(byId("boxes"), boxesOf(flow, work()).map((own) => box(partOf(flow), own))),
  );
  watch(() => [state.flow, work()[partOf(state.flow)].options], showOptions);
  watch(() => [state.flow, work()[partOf(state.flow)].options, work()[partOf(state.flow)].season], showSeasonAndSummary);
  watch(() => [state.flow], (flow) => (byId("options").open = ["summarize", "simplify"].includes(flow)));

  const form = byId("options").querySelector("form");
  form.onchange = () => setOptions(partOf(state.flow), Object.fromEntries(new FormData(form)));
  form.onsubmit = (event) => event.preventDefault();
  byId("paste").onsubmit = ({ submitter, target }) => {
    if (submitter.value) give("texts", "text", [new File([target.elements.text.value], "pasted text.md")]);
  };
  // A file that misses its box would take the page's place.
  for (const name of ["dragover", "drop"]) {
    document.addEventListener(name, (event) => event.target.type === "file" || !event.dataTransfer.types.includes("Files") || event.preventDefault());
  }
}
