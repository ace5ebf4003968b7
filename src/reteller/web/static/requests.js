// From the work to what the server is asked.
import { post, upload } from "./server.js";

export const stem = (file) => file.name.replace(/\.[^.]*$/, "");
export const isStyle = (file) => /\.toml$/i.test(file.name);
const renamed = (lines = "") => Object.fromEntries(lines.split("\n").filter((line) => line.trim()).map(pair));

function pair(line) {
  const [, header, name] = line.match(/^(.+?)=(.+)$/) ?? [];
  if (!name) throw new Error(`To rename a column, write its header, = and the new name. “${line}” isn’t like that.`);
  return [header, name];
}

export function writing({ like, table, season, style, fills, options }) {
  return {
    like: [style.file, ...like.slice(1)],
    table,
    corrections: fills.filter(({ text }) => text).map(({ at: [start, end], text }) => ({ start, end, text })),
    columns: renamed(options.columns),
    period: options.period || null,
    title: options.title || null,
    like_title: (options.title && options.like_title) || null,
    words: Number(options.words) || null,
    season: season[0] ?? null,
  };
}

export function reading(flow, text, table, { season, options }) {
  const own = {
    check: { title: options.title || null, season: season[0] ?? null },
    summarize: { words: Number(options.most) || null, method: options.method ?? "extract" },
    simplify: { level: options.level ?? "plain" },
  };
  return { text, table, columns: renamed(options.columns), ...own[flow] };
}

// What Check, Summarise and Simplify work on. With no text of their own, they borrow from Write.
export function subjectOf({ write, texts }) {
  const borrowed = (name, table, files, season) => ({ name, table: texts.table.length ? texts.table : table, season, files });
  if (texts.text.length) return { table: texts.table, files: async () => texts.text };
  if (write.style && write.table.length) return borrowed("the new report", write.table, (signal) => newReport(write, signal), write.season);
  if (write.like.length && !isStyle(write.like[0])) return borrowed(write.like[0].name, write.like_table, async () => [write.like[0]]);
  return { table: texts.table };
}

async function newReport(write, signal) {
  const { suffix } = write.style;
  const content = await post("/api/write", { ...writing(write), format: suffix.slice(1) || "text" }, { signal, as: "blob" });
  return [await upload(new File([content], `the new report${suffix || ".md"}`))];
}
