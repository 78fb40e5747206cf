import { parse, patch } from "@decimalturn/toml-patch";
import { diffArrays } from "diff";
import { parse as check, type TomlError } from "smol-toml";
import { messageOf, RepertoireError } from "../base/errors.js";
import { type Fields, fieldsOf } from "../hosts/fields.js";
import type { SettingsFile } from "../hosts/setup.js";
import { type Entries, isOurServer, SERVER_NAME } from "./entries.js";
import { MARK } from "./install-record.js";

const MARKED_VALUE = new RegExp(String.raw`\r?\n\w+ = \S+${MARK}`, "g");
/** With the blank line before it, if only comments stand between it and the next table. */
const MARKED_HEADER = new RegExp(String.raw`(\r?\n){0,2}\[\w+\]${MARK}(?=(\s*#.*\r?\n)*\s*(\[|(#.*)?$))`, "g");

export function addToToml(original: string, file: SettingsFile, { server, shrinkKeys }: Entries): string {
  const { path, shrink } = file;
  const root = read(original, path);
  const servers = serversIn(file);
  const present = fieldsOf(root[servers])[SERVER_NAME];
  let text = present ? original : withHeader(original, `[${servers}.${SERVER_NAME}]`, path);
  if (!present || isOurServer(present)) text = edit(text, (all) => Object.assign(all[servers][SERVER_NAME], server));
  const [key] = shrinkKeys;
  if (!shrink || !key || fieldsOf(root[shrink.under])[key] !== undefined) return text;
  if (!hasHeader(text, shrink.under)) text = withHeader(text, `[${shrink.under}]${MARK}`, path);
  return edit(text, (all) => Object.assign(all[shrink.under], { [key]: shrink.value }), MARK);
}

export function removeFromToml(original: string, file: SettingsFile): string {
  const servers = serversIn(file);
  const text = original.replace(MARKED_VALUE, "").replace(MARKED_HEADER, "");
  if (!isOurServer(fieldsOf(read(original, file.path)[servers])[SERVER_NAME])) return text;
  return edit(text, (all) => {
    delete all[servers][SERVER_NAME];
    if (Object.keys(all[servers]).length === 0 && !hasHeader(text, servers)) delete all[servers];
  });
}

const serversIn = ({ server }: SettingsFile): string => server!.under[0]![0]!;

function read(text: string, path: string): Fields {
  try {
    return check(text, { integersAsBigInt: "asNeeded" });
  } catch (cause) {
    const { line } = cause as TomlError;
    throw new RepertoireError("failed", `${path}, line ${line}: ${messageOf(cause).split("\n")[0]}`, { cause });
  }
}

const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

const hasHeader = (text: string, table: string): boolean =>
  new RegExp(String.raw`^[ \t]*\[[ \t"']*${table}[ \t"']*\]`, "m").test(text);

/** The library would add a table inline. The file ends as it did, with or without a line break. */
function withHeader(text: string, header: string, path: string): string {
  const end = lineEndOf(text);
  const extended = text ? text.replace(/(\r?\n)?$/, `${end}${end}${header}$1`) : header + end;
  try {
    read(extended, path);
    return extended;
  } catch {
    const [table] = /\w+/.exec(header)!;
    throw new RepertoireError("failed", `${path} gives "${table}" inline. Give it a [${table}] header instead.`);
  }
}

/**
 * Takes from the library's patch only the lines of data that it adds and removes. It would also trim other lines,
 * change their line ends, and drop the user's comments around a table that goes.
 */
function edit(text: string, change: (values: ReturnType<typeof parse>) => void, mark = ""): string {
  const plain = text.replaceAll("\r\n", "\n");
  const values = parse(plain);
  change(values);
  // Each line starts with its line break.
  const linesOf = (whole: string): string[] => `\n${whole}`.match(/\r?\n[^\r\n]*/g)!;
  const comparator = (one: string, other: string): boolean => one.trim() === other.trim();
  const isData = (line: string): boolean => /^\s*[^\s#]/.test(line);
  const lines: string[] = [];
  for (const part of diffArrays(linesOf(patch(plain, values)).filter(isData), linesOf(text), { comparator })) {
    const { removed: onlyInPatch, added: onlyInText } = part;
    for (const line of part.value) {
      if (onlyInPatch) lines.push(lineEndOf(text) + line.slice(1) + mark);
      else if (!onlyInText || !isData(line)) lines.push(line);
      // The blank line that `withHeader` put before the table goes with it.
      else if (line.trim().startsWith("[") && lines.at(-1)?.trim() === "") lines.pop();
    }
  }
  return lines.join("").replace(/^\r?\n/, "");
}
