import { diffArrays } from "diff";

export interface Line {
  /** Unique in the diff. */
  readonly place: number;
  /** `~` is a step that only got a new number. */
  readonly mark: "file" | "+" | "-" | " " | "~";
  readonly text: string;
  /** In the new file. */
  readonly number?: number;
  /** A renumbered step's old number. */
  readonly was?: string;
  /** The part of the text that changed, where the rest did not. */
  readonly span?: readonly [start: number, end: number];
}

const STEP_NUMBER = /^(\s*)(\d+)(?=[.)、])/;
const MAX_EDITS = 200;

/** The lines of a unified diff. Whatever is not understood is shown as it is: a reviewer must miss nothing. */
export function diffLines(diff: string): Line[] {
  const lines: Line[] = [];
  let changed: Line[] = [];
  let prose = false;
  for (const line of [...parse(diff), undefined]) {
    if (line?.mark === "+" || line?.mark === "-") {
      changed.push(line);
      continue;
    }
    for (const shown of prose ? withoutRenumbering(changed) : changed) lines.push(shown);
    changed = [];
    if (line?.mark === "file" && line.text !== "⋯") prose = /\.md$/i.test(line.text);
    if (line) lines.push(line);
  }
  return lines;
}

function* parse(diff: string): Generator<Line> {
  let [left, right, number, hunks] = [0, 0, 0, 0];
  let from = "";
  for (const [place, line] of diff.replace(/\n$/, "").split("\n").entries()) {
    const hunk = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line);
    if (line.startsWith("\\")) yield { place, mark: " ", text: line };
    else if (left > 0 || right > 0) {
      const mark = line[0] === "+" || line[0] === "-" ? line[0] : " ";
      if (mark !== "+") left--;
      if (mark !== "-") right--;
      yield { place, mark, text: line.slice(1), number: mark === "-" ? undefined : number++ };
    } else if (hunk) {
      if (hunks++ > 0) yield { place, mark: "file", text: "⋯" };
      [left, number, right] = [Number(hunk[1] ?? 1), Number(hunk[2]), Number(hunk[3] ?? 1)];
    } else if (line.startsWith("--- ")) from = line.replace(/^--- (?:a\/)?/, "");
    else {
      hunks = 0;
      yield { place, mark: "file", text: line === "+++ /dev/null" ? from : line.replace(/^\+\+\+ (?:b\/)?/, "") };
    }
  }
}

/** One new step renumbers all that follow, and would be lost among them. */
function withoutRenumbering(changed: readonly Line[]): readonly Line[] {
  const [removed, added] = [changed.filter(({ mark }) => mark === "-"), changed.filter(({ mark }) => mark === "+")];
  if (removed.length === 1 && added.length === 1) return withSpans(removed[0]!, added[0]!);
  const bare = ({ text }: Line): string => text.replace(STEP_NUMBER, "$10");
  const parts = diffArrays(removed.map(bare), added.map(bare), { maxEditLength: MAX_EDITS });
  if (!parts) return changed;
  return parts.flatMap((part) => {
    const before = part.added ? [] : removed.splice(0, part.count);
    const after = part.removed ? [] : added.splice(0, part.count);
    if (part.added || part.removed) return [...before, ...after];
    return after.map((line, at): Line => {
      const { text } = before[at]!;
      return text === line.text ? { ...line, mark: " " } : { ...line, mark: "~", was: STEP_NUMBER.exec(text)?.[2] };
    });
  });
}

function withSpans(before: Line, after: Line): Line[] {
  const [old, now] = [[...before.text], [...after.text]];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [start, kept] = [old.slice(0, head).join("").length, old.slice(old.length - tail).join("").length];
  return [before, after].map((line) => ({ ...line, span: [start, line.text.length - kept] }));
}
