import { readFileSync } from "node:fs";

const COMMENT_COLUMN = /^(?:feedback|comments?|reviews?|text|content|message|反馈|反馈内容|评论|评价|内容|意见)$/i;

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** The comments in a CSV file, or in a text file with one a line. */
export function readComments(path, column) {
  if (!path) fail("Name the feedback file, and optionally its column of comments.");
  const text = readText(path);
  const cells = /\.[ct]sv$/i.test(path) ? columnOf(parseCsv(text), column) : text.split(/\r\n?|\n/);
  const comments = cells.map((cell) => cell.replace(/\s+/g, " ").trim()).filter(Boolean);
  return comments.length > 0 ? comments : fail(`${path} holds no comments.`);
}

function readText(path) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    return fail(error instanceof TypeError ? `${path} is not valid UTF-8.` : `Cannot read ${path}: ${error.message}`);
  }
}

function parseCsv(text) {
  const separator = /[,;\t]/.exec(text.trimStart().split(/[\r\n]/, 1)[0])?.[0] ?? ",";
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`, "g");
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cell)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== separator) rows.push([]);
  }
  return rows.filter((row) => row.some((value) => value.trim()));
}

function columnOf([header = [], ...rows], wanted) {
  const names = header.map((name) => name.trim());
  const index = wanted ? names.indexOf(wanted) : names.findIndex((name) => COMMENT_COLUMN.test(name));
  if (index < 0) fail(`Name the column of comments as the second argument. The columns are: ${names.join(", ")}.`);
  // A comment in the last column often has commas that nobody quoted.
  return rows.map((row) => (index === names.length - 1 ? row.slice(index).join(",") : (row[index] ?? "")));
}
