// What can be downloaded of the result.
import { button, byId, counted, fill, h } from "./dom.js";
import { stem } from "./requests.js";
import { post, save } from "./server.js";
import { set, state, warn, watch, work } from "./state.js";

const OFFICE = { docx: "Word", pptx: "PowerPoint" };
const ENDINGS = { text: "md" };
const RESULTS = { check: "checked", summarize: "summary", simplify: "simplified" };

const offering = (route, request, name) => (label, hint, format, ending = ENDINGS[format] ?? format) => ({
  label,
  hint,
  run: () => post(route, { ...request, format }, { as: "blob" }).then((content) => save(`${name}.${ending}`, content), warn),
});

function ofReport(request, { like, like_table, style, table }) {
  const own = style.suffix.slice(1) || "docx";
  const sources = [...like, ...like_table, ...table].map(({ name }) => name); // the request has the style in their place
  const file = offering("/api/write", { ...request, sources }, stem(table[0]));
  const run = () => save(style.file.name, new Blob([style.file.text]));
  return {
    report: file(OFFICE[own], "The report, without its unfilled gaps", own),
    text: file("Text", "The same, as Markdown", "text"),
    signOff: file("Sign-off page", "Every fact with its working, in one HTML file", "html"),
    style: { label: "Style", hint: "All that you have taught. Next time, give this and the new table.", run },
  };
}

function ofText({ request }, flow) {
  const own = request.text.name.toLowerCase().endsWith(".pptx") ? "pptx" : "docx";
  const file = offering(`/api/${flow}`, request, `${stem(request.text)} ${RESULTS[flow]}`);
  if (flow !== "check") return [file("Word", "", "docx"), file("Text", "", "text"), file("Sign-off page", "Each sentence with its source", "html")];
  return [
    file(OFFICE[own], "The text, with a comment on each finding", own),
    file("Sign-off page", "Every finding with its working, in one HTML file", "html"),
    file("Text", "A line for each finding", "text", "txt"),
  ];
}

export const reportDownloads = () => ofReport(state.result.request, work().write);

function warnOfQuestions() {
  const open = state.result.draft?.questions.length;
  if (open) set({ notice: { text: `${counted(open, "question")} still open. The first reading was used.` } });
}

export function showDownloads() {
  watch(
    () => [state.result, state.isStale, state.shownText],
    (result, isStale, shownText) => {
      const review = result?.reviews?.[shownText] ?? result?.reviews?.[0];
      const offers = isStale ? [] : result?.draft ? Object.values(reportDownloads()) : review ? ofText(review, state.flow) : [];
      const menu = byId("download");
      menu.inert = !offers.length;
      const item = ({ label, hint, run }) =>
        button([label, h("small", {}, hint)], () => {
          warnOfQuestions();
          run();
        });
      fill(menu.lastElementChild, offers.map(item));
    },
  );
}
