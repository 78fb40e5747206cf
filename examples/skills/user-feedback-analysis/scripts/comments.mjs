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

/** The separator that the most lines have. Comments have commas of their own, so the others win a tie. */
function separatorOf(text) {
  const lines = text
    .replace(/"[^"]*"/g, "")
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  const count = (separator) => lines.filter((line) => line.includes(separator)).length;
  return (
    ["\t", ";", ","]
      .filter((separator) => count(separator) >= lines.length / 2)
      .sort((a, b) => count(b) - count(a))[0] ?? ","
  );
}

function parseCsv(text) {
  const separator = separatorOf(text);
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`, "g");
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cell)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== separator) rows.push([]);
  }
  return rows.filter((row) => row.some((value) => value.trim()));
}

function columnOf(rows, wanted) {
  const isWanted = (cell) =>
    wanted ? cell.trim().toLowerCase() === wanted.toLowerCase() : COMMENT_COLUMN.test(cell.trim());
  // Titles may stand above the header.
  const top = rows.slice(0, 10).findIndex((row) => row.some(isWanted));
  if (top < 0)
    fail(`Name the column of comments as the second argument. The file starts with: ${rows[0] ?? "nothing"}`);
  const index = rows[top].findIndex(isWanted);
  // A comment in the last column often has commas that nobody quoted.
  const isLast = index === rows[top].length - 1;
  return rows.slice(top + 1).map((row) => (isLast ? row.slice(index).join(",") : (row[index] ?? "")));
}
