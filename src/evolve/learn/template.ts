import { type Command, textOf } from "./commands.js";

/** Commands that were run several times, with the values that differed turned into shell variables. */
export interface Template {
  readonly lines: readonly string[];
  /** Each variable's name, with its latest value. */
  readonly inputs: ReadonlyMap<string, string>;
  /** False if a command differed in more than values. Its line is then the latest, as an example. */
  readonly isExact: boolean;
}

/** A date or a version is one piece, so that no input is half of one. */
const PIECE = /\d[\d.-]*\d|\p{L}+|./gsu;
const NAMES: readonly (readonly [RegExp, string])[] = [
  [/^\d{4}-\d\d/, "DATE"],
  [/^\d+\.\d+/, "VERSION"],
  [/^\d+$/, "NUMBER"],
  [/^https?:/, "URL"],
  [/\/|\.\w{2,4}$/, "FILE"],
];

/** `steps` has, for each step, the command that each run used; the latest run first. */
export function templateOf(steps: readonly (readonly Command[])[]): Template {
  const names = new Map<string, string>();
  const inputs = new Map<string, string>();
  function variableFor(values: readonly string[], previous = ""): string {
    const key = JSON.stringify(values);
    if (!names.has(key)) {
      const option = /^--([a-z][a-z-]*)=?$/.exec(previous)?.[1]?.toUpperCase().replaceAll("-", "_");
      const kind = option ?? NAMES.find(([shape]) => shape.test(values[0]!))?.[1] ?? "NAME";
      // The shell's own variables must keep their values.
      const base = /^(?:PATH|HOME|USER|SHELL|LANG|ENV|PWD|UID|IFS)$/.test(kind) ? `INPUT_${kind}` : kind;
      const name = inputs.has(base) ? `${base}_${inputs.size + 1}` : base;
      names.set(key, name);
      inputs.set(name, values[0]!);
    }
    return names.get(key)!;
  }

  let isExact = true;
  const lines = steps.map((runs) => {
    const { words } = runs[0]!;
    const columns = words.map((_, at) => runs.map((run) => run.words[at] ?? ""));
    const differing = columns.filter((column) => new Set(column).size > 1).flat();
    // An option, an operator or an expansion is part of the command, and no value.
    const isCode = differing.some((word) => /^(?:--?[\w-]+$|[|<>&])|[$`\\]|^[^"']*\*/.test(word));
    if (isCode || runs.some((run) => run.words.length !== words.length)) {
      isExact = false;
      return textOf({ words });
    }
    return columns.map((column, at) => generalize(column, (values) => variableFor(values, words[at - 1]))).join(" ");
  });
  return { lines, inputs, isExact };
}

/** One word of every run, with a variable where they differ. */
function generalize(column: readonly string[], variableFor: (values: readonly string[]) => string): string {
  if (new Set(column).size === 1) return column[0]!;
  const unquoted = column.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  const pieces = unquoted.map((word): string[] => word.match(PIECE) ?? []);
  const shortest = Math.min(...pieces.map(({ length }) => length));
  const isShared = (at: number): boolean => pieces.every((own) => own.at(at) === pieces[0]!.at(at));
  let [start, end] = [0, 0];
  while (start < shortest - 1 && isShared(start)) start++;
  while (start + end < shortest - 1 && isShared(-1 - end)) end++;
  const name = variableFor(pieces.map((own) => own.slice(start, own.length - end).join("")));
  const [before, after] = [pieces[0]!.slice(0, start), pieces[0]!.slice(pieces[0]!.length - end)];
  const text = `${before.join("").replaceAll('"', '\\"')}\${${name}}${after.join("").replaceAll('"', '\\"')}`;
  return text.startsWith("~/") ? `~/"${text.slice(2)}"` : `"${text}"`;
}

/** A script that takes the inputs as its arguments, and stops at the first command that fails. */
export function scriptOf({ lines, inputs }: Template): string {
  const usage = ["Usage: run.sh", ...inputs.keys()].join(" ");
  const reading = [...inputs.keys()].map((name, at) => `${name}="\${${at + 1}:?${usage}}"`);
  return ["#!/usr/bin/env bash", `# ${usage}`, "set -eo pipefail", ...reading, "", ...lines, ""].join("\n");
}
