// What the user has given, and the requests that follow from it. The server keeps nothing.
export const session = {
  files: { like: [], like_table: [], table: [] },
  corrections: new Map(), // by their place in the example
  verb: "write",
};

export async function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({ detail: reply.statusText }));
  throw new Error(detail);
}

export function writing({ period, unsupported }) {
  const corrections = [...session.corrections.values()].map(({ label, ...correction }) => correction);
  return { ...session.files, corrections, period: period || null, unsupported };
}

// A summary or a simplification is of the new report, and is checked against the new table.
export async function ask(options, format) {
  const { like, table } = session.files;
  if (session.verb === "write") return post("write", { ...writing(options), format });
  if (session.verb === "check") return post("check", { text: like[0], table, format });
  const text = table.length ? await newReport(options) : like[0];
  const { words, method, level } = options;
  const own = session.verb === "summarize" ? { words: Number(words) || null, method } : { level };
  return post(session.verb, { text, table, ...own, format });
}

async function newReport(options) {
  const isWord = session.files.like[0].name.toLowerCase().endsWith(".docx");
  const reply = await post("write", { ...writing(options), format: isWord ? "docx" : "json" });
  return isWord ? upload(new File([await reply.blob()], "report.docx")) : (await reply.json()).text;
}

export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(",").pop() });
    reader.onerror = () => reject(new Error(`can't read ${file.name}`));
    reader.readAsDataURL(file);
  });
}
