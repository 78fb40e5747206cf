import { failed } from "../base/errors.js";
import type { Message } from "../base/messages/message.js";
import { messages } from "./messages.js";

/** Fourteen times the largest frontmatter among 10,000 public skills. It bounds the work on hostile YAML. */
const MAX_FRONTMATTER_CHARACTERS = 65_536;
const MAX_PREAMBLE_CHARACTERS = 4_096;

export interface SplitSkill {
  /** The text between the fences, with `\n` line ends; undefined if the file has no frontmatter. */
  readonly header: string | undefined;
  /** Always a suffix of the file's text. */
  readonly body: string;
  readonly warnings: Message[];
}

const OPENING = /^\uFEFF?[ \t]*---[^\S\r\n]*(?:\r\n?|\n)/m;
const CLOSING = /^---[^\S\r\n]*(?:\r\n?|\n|$)/m;
const CORE_KEY = /^[ \t]*["']?(?:name|description)["']?[ \t]*[:：]/im;
const ANY_KEY = /^[ \t]*["']?[\w-]+["']?[ \t]*[:：]/m;
const LATE_KEY = /^(?:name|description|allowed-tools|disable-model-invocation|metadata):/m;
const PROSE_LINE = /^(?![\w-]+:|- )[^\s#]/m;

/** Finds the frontmatter as its author meant it, even where a fence is misplaced or missing. */
export function splitFrontmatter(text: string): SplitSkill {
  const none = { header: undefined, body: text, warnings: [] };
  const warnings: Message[] = [];
  const unfenced = /^\uFEFF?(?:name|description)[:：]/.test(text);
  const opening = unfenced ? undefined : OPENING.exec(text.slice(0, MAX_PREAMBLE_CHARACTERS));
  if (opening === null) return none;
  const preamble = text.slice(0, opening?.index ?? 0).trim();
  // Frontmatter inside a code block is a sample, unless the whole file was pasted with its block.
  if (preamble.includes("```") && !/^```\w*$/.test(preamble)) return none;

  const rest = text.slice(opening ? opening.index + opening[0].length : 0);
  const closing = CLOSING.exec(rest);
  const cut = unclosedEnd(rest.slice(0, closing?.index), closing !== null);
  const header = rest.slice(0, cut ?? closing?.index);
  const isHeader = preamble ? CORE_KEY.test(header) : ANY_KEY.test(header) || /^\s*(?:\{|$)/.test(header);
  if (!isHeader) return none;
  if (header.length > MAX_FRONTMATTER_CHARACTERS) {
    throw failed(messages.longFrontmatter({ limit: MAX_FRONTMATTER_CHARACTERS }));
  }

  if (unfenced) warnings.push(messages.noOpening());
  if (preamble) warnings.push(messages.preamble());
  if (cut !== undefined) warnings.push(messages.noClosing());
  const body = rest.slice(cut ?? closing!.index + closing![0].length);
  return { header: header.replace(/\r\n?/g, "\n").replace(/^\uFEFF/, ""), body, warnings };
}

/** Where the body starts if the closing fence was forgotten. The next `---` is then only a rule in the body. */
function unclosedEnd(block: string, fenced: boolean): number | undefined {
  const gap = fenced ? /(?:\n\r?\n|\r\r)(?=#{1,6} )/ : /(?:\n\r?\n|\r\r)(?=\S)|[\r\n](?=#{1,6} )|^\.\.\.$/m;
  const found = gap.exec(block);
  if (!found) return fenced ? undefined : block.length;
  const end = found.index + found[0].length;
  const after = block.slice(end);
  return !fenced || (PROSE_LINE.test(after) && !LATE_KEY.test(after)) ? end : undefined;
}
