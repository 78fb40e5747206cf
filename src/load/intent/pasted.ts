import { typedText } from "../../hosts/typed-text.js";

export interface RequestParts {
  /** What the user wrote. */
  readonly words: string;
  /** Logs, code and data that came with it. */
  readonly pasted: string;
  /** The user wrote nothing, and `words` is what was pasted. */
  readonly isAllPasted?: boolean;
}

const FENCED = /^[ \t]*(```|~~~)[^\n]*\n[\s\S]*?(?:^[ \t]*\1|$(?![\s\S]))|```[^`\n]+```/gm;
const MACHINE_LINE = new RegExp(
  [
    // Log lines and stack traces.
    String.raw`^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d|\d\d:\d\d:\d\d|\w{3} +\d+ \d\d:\d\d|\d+\.\d+\.\d+\.\d+ |\d+\.\d{3,}\])`,
    String.raw`^\W{0,2}(?:npm )?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERR(?:OR)?|FATAL|PASS|FAIL(?:ED)?)\b`,
    String.raw`^\s+at \S|^\s*File ".*", line \d|^Traceback \(|^Caused by: |^[\w.$]*(?:Error|Exception)(?::|$)|^[\w./\\-]+:\d+[:)]`,
    // Code, diffs and shell sessions.
    String.raw`^\s*(?:import [\w{*"'.]+(?:$|[.,;]| as | from | \w+[ ,}])|from \S+ import |(?:async )?(?:def|func|fn|function) \w+ ?\(|class \w+[:({]|(?:const|let|var) \w+ ?[=:]|#include )`,
    String.raw`^(?:\$ |>>> |@@ |diff --git|\+\+\+ |--- \S)|^\s*[{}<]|^\s*"[^"]*": |[{}]\s*$|[)\]];$`,
    // Indented, and not an item of a list.
    String.raw`^(?: {4}|\t)\s*(?![-*•] |\d+[.)] )[!-~]`,
  ].join("|"),
);
const MARKS = /[=_{}[\]<>|\\/;$#@%^&*+~,:()\d]/g;
/** Only so much of each end of a request is read: what the user wants is not in the middle of a megabyte. */
const ENDS_READ = 10_000;
const PASTED_KEPT = 4_000;
/** About 64 tokens. The time that embedding takes grows with every token. */
const GIST_BYTES = 300;

/** Parts a request into the user's words and what was pasted, without what a host added. A request that is all paste is its own words. */
export function separatePasted(request: string): RequestParts {
  const text = typedText(request).replace(/\r\n?/g, "\n");
  if (!text.includes("\n") && !text.includes("```")) return { words: endsOf(text, ENDS_READ, ENDS_READ), pasted: "" };
  const pasted: string[] = [];
  const unfenced = text.replace(FENCED, (block) => {
    pasted.push(block);
    return "\n";
  });
  const words: string[] = [];
  for (const line of endsOf(unfenced, ENDS_READ, ENDS_READ).split("\n")) {
    if (line.trim()) (isMachineMade(line.slice(0, 300)) ? pasted : words).push(line);
  }
  const kept = endsOf(pasted.join("\n"), PASTED_KEPT / 2, PASTED_KEPT / 2);
  return words.length > 0 ? { words: words.join("\n"), pasted: kept } : { words: kept, pasted: "", isAllPasted: true };
}

function isMachineMade(line: string): boolean {
  if (MACHINE_LINE.test(line)) return true;
  const hasSentence = /(?:[a-z]{2,} ){4}|[\u3400-\u9fff]{5}/.test(line);
  return !hasSentence && line.length > 20 && (line.match(MARKS)?.length ?? 0) > line.length * 0.25;
}

/** The part of a long text that is embedded. People say what they want at the start or at the end. */
export function gistOf(words: string): string {
  const characters = (GIST_BYTES * words.length) / Buffer.byteLength(words || " ");
  return endsOf(words, Math.ceil((2 * characters) / 3), Math.ceil(characters / 3));
}

export const gistShareOf = (words: string): number => Math.min(1, gistOf(words).length / words.length || 1);

function endsOf(text: string, start: number, end: number): string {
  if (text.length <= start + end) return text;
  // Half of a character is not text.
  return `${text.slice(0, start).replace(/[\ud800-\udbff]$/, "")}\n${text.slice(-end).replace(/^[\udc00-\udfff]/, "")}`;
}
