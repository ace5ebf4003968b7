import { closeEditor, connectEditor, open } from "./editor.js";
import { ask, post, session, upload, writing } from "./session.js";

const MOST_BYTES = 50_000_000;
const all = (selector) => document.querySelectorAll(selector);
const [result, error, optionsForm] = ["result", "error", "options"].map((id) => document.getElementById(id));
const options = () => Object.fromEntries(new FormData(optionsForm));
let latest = 0; // an answer to an earlier request is out of date

async function reporting(task) {
  error.textContent = "";
  try {
    await task();
    return true;
  } catch (failure) {
    error.textContent = failure.message;
    return false;
  }
}

async function refresh() {
  const { like, table } = session.files;
  const needsTable = ["write", "check"].includes(session.verb);
  const isReady = like.length && (table.length || !needsTable);
  const own = ++latest;
  showCorrections();
  result.ariaBusy = String(Boolean(isReady));
  const isShown = isReady && (await reporting(async () => {
    const { html } = await (await ask(options(), "review")).json();
    if (own === latest) result.innerHTML = html; // the server has escaped all that users wrote
  }));
  if (own === latest) {
    result.ariaBusy = "false";
    result.classList.toggle("stale", !isShown);
    for (const button of all("[data-download]")) button.disabled = !isShown;
  }
  return isShown;
}

function showCorrections() {
  const items = [...session.corrections].map(([origin, { label, text, formula }]) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.textContent = `Changed: ${text ?? label}`;
    button.onclick = () => open(origin, text === undefined ? "formula" : "text", label, text ?? formula);
    const item = document.createElement("li");
    item.append(button);
    return item;
  });
  document.getElementById("corrections").replaceChildren(...items);
}

function setFiles(files) {
  Object.assign(session.files, files);
  if ("like" in files) session.corrections.clear();
  closeEditor();
  for (const input of all(".drop input")) {
    const names = session.files[input.name].map((file) => file.name).join(", ");
    const hint = input.previousElementSibling;
    hint.dataset.hint ??= hint.textContent;
    hint.textContent = names || hint.dataset.hint;
    input.parentElement.classList.toggle("filled", Boolean(names));
  }
  return refresh();
}

async function download(ending) {
  let content;
  if (ending === "toml") content = await (await post("learn", writing(options()))).blob();
  else if (ending === "docx") content = await (await ask(options(), "docx")).blob();
  else content = new Blob([(await (await ask(options(), "json")).json()).text]);
  const name = `${ending === "toml" ? "style" : "report"}.${ending}`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name }).click();
}

// A file input that covers its label takes dropped files by itself.
for (const input of all(".drop input")) {
  input.onchange = async () => {
    const files = [...input.files];
    const large = files.find((file) => file.size > MOST_BYTES);
    input.value = "";
    if (large) error.textContent = `${large.name} is over the limit of ${MOST_BYTES / 1e6} MB`;
    else setFiles({ [input.name]: await Promise.all(files.map(upload)) });
  };
}
for (const button of all("[data-demo]")) {
  button.onclick = async () => setFiles((await (await fetch("/demos")).json())[button.dataset.demo]);
}
for (const button of all("[data-verb]")) {
  button.onclick = () => {
    session.verb = button.dataset.verb;
    for (const other of all("[data-verb]")) other.ariaPressed = String(other === button);
    for (const label of all("[data-for]")) label.hidden = label.dataset.for !== session.verb;
    closeEditor();
    refresh();
  };
}
for (const button of all("[data-download]")) {
  button.onclick = () => reporting(() => download(button.dataset.download));
}
optionsForm.onchange = refresh;
optionsForm.onsubmit = (event) => event.preventDefault();
connectEditor(refresh);
