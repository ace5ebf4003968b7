// Everything that the user can do to the work.
import { change, replace } from "./history.js";
import { isStyle, stem, writing } from "./requests.js";
import { post, upload } from "./server.js";
import { EMPTY, newDesk, set, warn } from "./state.js";

const overlaps = (a, b) => a[0] < b[1] && b[0] < a[1];
const apartFrom = (at, fills) => fills.filter((fill) => !overlaps(fill.at, at));
const isSame = (files, others) => JSON.stringify(files) === JSON.stringify(others);

async function learned(example, { like_table, options }, edits = 0) {
  const asked = { like: [example], like_table, like_title: options.like_title || null };
  const { text, ...about } = await post("/page/learn", asked);
  return { file: { name: `${stem(example)}.toml`, text }, ...about, edits };
}

// Another example was written from another table, and a style holds its own.
async function withExample(like, write) {
  if (like.length > 1) await post("/page/accept", { texts: like.slice(1).filter((file) => !isStyle(file)) });
  if (isSame(like[0], write.like[0])) return { like }; // the others only lend sentences
  const like_table = write.like.length || like.some(isStyle) ? [] : write.like_table;
  const options = write.like.length ? {} : write.options;
  const style = like.length ? await learned(like[0], { like_table, options }) : null;
  const notice =
    write.style?.edits || write.fills.length ? `Your changes to ${write.like[0].name} were put aside.`
    : write.like_table.length && !like_table.length ? `${write.like_table[0].name} was put aside: it is not this example’s table.`
    : "";
  return { like, like_table, options, style, fills: [], earlierFills: [], notice };
}

// What was taught without a table still holds with one. What was proved by a table needs that table.
async function withOldTable(like_table, write) {
  const { like, style } = write;
  if (isSame(like_table, write.like_table)) return {};
  if (!style) return post("/page/accept", { tables: like_table }).then(() => ({ like_table }));
  const isKept = style.edits && !style.hasTable;
  const notice = style.edits && !isKept ? "The report was read again, without your changes." : "";
  const own = await learned(isKept ? style.file : like[0], { ...write, like_table }, isKept ? style.edits : 0);
  return { like_table, style: own, notice };
}

// The user's own words, and the period, were of the report before.
async function withNewTable(table, write) {
  await post("/page/accept", { tables: table });
  const written = write.fills.filter(({ text }) => text);
  const hasNoNewFile = table.length && table.every((file) => write.table.some((own) => isSame(file, own)));
  if (!write.table.length || hasNoNewFile) return { table };
  const earlierFills = written.reduce((kept, fill) => [...apartFrom(fill.at, kept), fill], write.earlierFills);
  const notice = written.length ? "Your own words were for the last table. Each gap offers them again." : "";
  return { table, fills: [], earlierFills, options: { ...write.options, period: "" }, notice };
}

async function withFiles(part, box, files, own) {
  const special = part === "write" && { like: withExample, like_table: withOldTable, table: withNewTable }[box];
  if (special) return special(files, own);
  await post("/page/accept", { [box === "text" ? "texts" : "tables"]: files });
  return { [box]: files };
}

// A user's own files never mix with a demo's.
export function give(part, box, chosen) {
  const next = async (own) => withFiles(part, box, await Promise.all(chosen.map(upload)), own);
  const leaveDemo = () => (location.hash = location.hash.split("/")[0]);
  change(part, next, "own").then(() => location.hash.includes("/") && leaveDemo(), warn);
}

export function remove(part, box, file) {
  change(part, (own) => withFiles(part, box, own[box].filter((other) => other !== file), own)).catch(warn);
}

// The old table's title is a part of the style.
export function setOptions(part, options) {
  const next = async ({ style, options: before }) => {
    const isRetitled = style && options.like_title && options.like_title !== before.like_title;
    return { options, ...(isRetitled && { style: await learned(style.file, { like_table: [], options }, style.edits) }) };
  };
  change(part, next).catch(warn);
}

export function fillIn(at, text) {
  change("write", ({ fills }) => ({ fills: [...apartFrom(at, fills), ...(text === null ? [] : [{ at, text }])] })).catch(warn);
}

// An edit is { action, at, value, insist }. The server proves it, and sends the style back.
export async function teach(edit) {
  try {
    await change("write", async (write) => {
      const fills = apartFrom(edit.at, write.fills);
      const { text, notice } = await post("/page/edit", { ...writing({ ...write, fills }), ...edit });
      const style = { ...write.style, file: { ...write.style.file, text }, edits: write.style.edits + 1 };
      return { style, fills, notice };
    });
  } catch (error) {
    set({ refusal: { text: error.message, edit: error.status === 409 && edit } });
  }
}

export function loadDemo(name) {
  const make = async () => {
    const files = (await (await fetch("/demos")).json())[name];
    if (!files) throw new Error("There is no such demo.");
    const write = { ...EMPTY.write, ...files };
    return newDesk({ ...EMPTY, write: { ...write, style: await learned(write.like[0], write) } }, name);
  };
  return replace("demo", make).catch(warn);
}
