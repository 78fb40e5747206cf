import { parse, patch } from "@decimalturn/toml-patch";
import { diffArrays } from "diff";
import { parse as check, type TomlError } from "smol-toml";
import { failed, messageOf } from "../base/errors.js";
import { type Fields, fieldsOf } from "../hosts/fields.js";
import { type Declaration, OUR_NAME, PLUGIN_ID, type SettingsFile } from "../hosts/setup.js";
import { type Entries, isOurServer } from "./entries.js";
import { MARK } from "./install-record.js";
import { messages } from "./messages.js";

const MARKED_VALUE = new RegExp(String.raw`\r?\n\w+ = \S+${MARK}`, "g");
/** With the blank line before it, if only comments stand between it and the next table. */
const MARKED_HEADER = new RegExp(String.raw`(\r?\n){0,2}\[\w+\]${MARK}(?=(\s*#.*\r?\n)*\s*(\[|(#.*)?$))`, "g");

/** Gives the file just these entries of ours, and changes nothing the second time. */
export function editToml(original: string, file: SettingsFile, entries: Entries): string {
  const { path, shrink } = file;
  const servers = file.server!.under[0]![0]!;
  const [key] = entries.shrinkKeys ?? [];
  const server = fieldsOf(readToml(original, path)[servers])[OUR_NAME];
  let text = key && original.includes(`${key} = ${shrink!.value}${MARK}`) ? original : withoutMarked(original);
  if (!entries.server && isOurServer(server)) text = withoutTable(text, servers, OUR_NAME, path);
  for (const { under, key } of entries.plugin ? [] : (file.plugin?.("") ?? []))
    text = withoutTable(text, under, key, path);
  if (!entries.plugin) text = withoutTrust(text, path);
  // A table at the very top had its blank line after it.
  if (original.startsWith("[")) text = text.replace(/^(\r?\n)+/, "");

  // A server of our name that runs something else is the user's and stays.
  if (entries.server && (!server || isOurServer(server)))
    text = withTable(text, { under: servers, key: OUR_NAME, value: entries.server }, path);
  for (const table of entries.plugin ?? [])
    text = withTable(withoutTable(text, table.under, table.key, path), table, path);
  if (!shrink || !key || fieldsOf(readToml(text, path)[shrink.under])[key] !== undefined) return text;
  if (!hasHeader(text, shrink.under)) text = withHeader(text, `[${shrink.under}]${MARK}`, path);
  return edit(text, (all) => Object.assign(all[shrink.under], { [key]: shrink.value }), MARK);
}

const withoutMarked = (text: string): string => text.replace(MARKED_VALUE, "").replace(MARKED_HEADER, "");

/** The host notes the user's trust in each of our plugin's hooks, and keeps that when the plugin goes. */
function withoutTrust(text: string, path: string): string {
  const trusted = Object.keys(fieldsOf(fieldsOf(readToml(text, path).hooks).state));
  const ours = trusted.filter((key) => key.startsWith(`${PLUGIN_ID}:`));
  if (ours.length === 0) return text;
  return edit(text, (all) => {
    for (const key of ours) delete all.hooks.state[key];
    if (ours.length === trusted.length) delete all.hooks.state;
    if (Object.keys(all.hooks).length === 0 && !hasHeader(text, "hooks")) delete all.hooks;
  });
}

function withTable(original: string, { under, key, value }: Declaration, path: string): string {
  const header = `[${under}.${/^\w+$/.test(key) ? key : JSON.stringify(key)}]`;
  const text = fieldsOf(readToml(original, path)[under])[key] ? original : withHeader(original, header, path);
  return edit(text, (all) => Object.assign(all[under][key], value));
}

function withoutTable(text: string, under: string, key: string, path: string): string {
  if (!fieldsOf(readToml(text, path)[under])[key]) return text;
  return edit(text, (all) => {
    delete all[under][key];
    if (Object.keys(all[under]).length === 0 && !hasHeader(text, under)) delete all[under];
  });
}

export function readToml(text: string, path: string): Fields {
  try {
    return check(text, { integersAsBigInt: "asNeeded" });
  } catch (cause) {
    const { line } = cause as TomlError;
    throw failed(messages.notToml({ path, line, problem: messageOf(cause).split("\n")[0] }), { cause });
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
    readToml(extended, path);
    return extended;
  } catch {
    const [table] = /\w+/.exec(header)!;
    throw failed(messages.inlineTable({ path, table }));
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
