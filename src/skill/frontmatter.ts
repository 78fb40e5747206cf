import { stripVTControlCharacters } from "node:util";
import { failed } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import type { Message } from "../base/messages/message.js";
import { messages } from "./messages.js";
import { readYaml } from "./yaml.js";

/** One top-level key with its text: the rest of its line, then the lines below it. */
interface Entry {
  readonly key: string;
  readonly lines: string[];
}

const KEY_LINE = /^(["']?)([\p{L}_$][\p{L}\p{N}_./$-]*)\1[ \t]*(?::(?=\s|$)|(：|:))\s*/u;
/** Keys that are recognised even with a full-width colon, or with no space after the colon. */
const FAMILIAR =
  /^(?:name|description|when.to.use|triggers|synonyms|dependencies|(?:allowed.)?tools|stages|resident|metadata|license|disable.model.invocation)$/i;
const PROSE = new Set(["description", "when-to-use"]);
const YAML_SYNTAX = /^(?:["'[{|>&*#]|!!|- |-$|$)/;
const SIMPLE_ITEM = /^\s*- +([^\s"'[{|>&*#!-][^:]*)$/;

/** `When_To_Use` and `when-to-use` are one key. */
export const fieldKey = (key: string): string => key.toLowerCase().replaceAll("_", "-");

/**
 * Frontmatter read one key at a time, so that a fault in one value costs no other, and a value that nobody asks for
 * costs nothing. Scalars are always strings.
 */
export class Frontmatter {
  readonly warnings: Message[] = [];
  private readonly entries = new Map<string, Entry>();
  private readonly header: string;
  private document?: Record<string, unknown>;

  constructor(typed: string) {
    // What a paste from a web page or a terminal brings along, unseen.
    const header = stripVTControlCharacters(typed)
      .replaceAll("\u00a0", " ")
      .replace(/[\0\u200b\ufeff]/g, "");
    this.header = header;
    if (/^<{7} /m.test(header)) throw failed(messages.mergeConflict());
    if (header.trimStart().startsWith("{")) {
      for (const [key, value] of Object.entries(this.whole())) {
        this.entries.set(fieldKey(key), { key, lines: [JSON.stringify(value)] });
      }
    }
    if (this.entries.size === 0) this.split();
  }

  /** A value's text, unparsed. */
  source(key: string): string {
    return this.entries.get(key)?.lines.join("\n") ?? "";
  }

  /** By `fieldKey`. */
  get(key: string): unknown {
    const entry = this.entries.get(key);
    return entry && (PROSE.has(key) ? this.readProse(entry) : this.read(entry));
  }

  /** Every key, as its author spelled it. */
  all(): Record<string, unknown> {
    return Object.fromEntries([...this.entries].map(([key, entry]) => [entry.key, this.get(key)]));
  }

  private split(): void {
    const margin = /^[ \t]*(?=[^\s#])/m.exec(this.header)?.[0] ?? "";
    const lines = this.header
      .split("\n")
      .map((line) => line.slice(line.startsWith(margin) ? margin.length : 0).trimEnd());
    let entry: Entry | undefined;
    let strays = false;
    for (const line of lines) {
      const match = KEY_LINE.exec(line);
      const key = match?.[2];
      if (key && (FAMILIAR.test(key) || !(match[3] || continuesProse(entry, key)))) {
        if (match[3]) this.warnings.push(messages.wrongColon({ key }));
        if (FAMILIAR.test(key) && this.entries.has(fieldKey(key))) {
          this.warnings.push(messages.repeatedKey({ key }));
        }
        entry = { key, lines: [line.slice(match[0].length)] };
        this.entries.set(fieldKey(key), entry);
      } else if (/^(?:[\s\]}-]|$)/.test(line)) {
        entry?.lines.push(line.replace(/^\s+/, (indent) => indent.replace(/[\t\u3000]/g, "  ").replace(/\s/g, " ")));
      } else if (line.startsWith("#")) {
        // A comment.
      } else if (entry && (PROSE.has(fieldKey(entry.key)) || /^["'[{]/.test(entry.lines[0]!))) {
        entry.lines.push(`  ${line}`);
      } else {
        entry = undefined;
        strays = true;
      }
    }
    if (strays) this.warnings.push(messages.strayLines());
  }

  private readProse(entry: Entry): string {
    const first = entry.lines[0]!;
    const text = fold(entry.lines);
    if (/^"[^"\\]*"$/.test(text)) return text.slice(1, -1);
    if (YAML_SYNTAX.test(first)) {
      const value = this.parse(entry);
      if (typeof value === "string") return value;
      const listed = Array.isArray(value) && value.every((item) => typeof item === "string");
      if (listed) return value.join(" ");
      if (value === undefined) this.warnOfYaml(entry);
      return unquote(/^[|>][-+\d]*$/.test(first) ? fold(entry.lines.slice(1)) : text);
    }
    // In a sentence, `#` is more often a channel, an issue or "number" than a comment, which is set further apart.
    const sentence = fold(entry.lines.filter((line) => !/^\s*# /.test(line)).map((line) => line.split("  # ")[0]!));
    if (/:\s|\s#/.test(sentence)) {
      this.warnings.push(messages.unquoted({ key: entry.key }));
    }
    return unquote(sentence);
  }

  private read(entry: Entry): unknown {
    const first = entry.lines[0]!;
    if (!YAML_SYNTAX.test(first)) return unquote(fold(entry.lines.map(withoutComment)));
    const below = entry.lines.slice(1).filter((line) => line.trim());
    if (first === "" && below.length > 0) {
      const items = below.map((line) => SIMPLE_ITEM.exec(line)?.[1]);
      if (items.every((item) => item !== undefined)) return items.map((item) => withoutComment(item).trim());
    }
    const value = this.parse(entry);
    if (value !== undefined) return value;
    this.warnOfYaml(entry);
    if (/^\*[\w-]+$/.test(first)) return undefined;
    if (first !== "") return unquote(fold(entry.lines));
    if (below[0]?.trimStart().startsWith("-")) return below.map((line) => unquote(line.replace(/^\s*-/, "").trim()));
    // One level down, as in `metadata`, a fault again costs only its own key.
    return entry.key === "metadata" && !/^\s*metadata:/m.test(below.join("\n"))
      ? new Frontmatter(below.join("\n")).all()
      : fold(below);
  }

  /** The entry as strict YAML reads it, or undefined. An alias needs the whole document. */
  private parse({ key, lines }: Entry): unknown {
    const text = `value: ${lines.join("\n")}\n`;
    return strictly(text)?.value ?? (text.includes("*") ? this.whole()[key] : undefined);
  }

  private whole(): Record<string, unknown> {
    this.document ??= strictly(this.header) ?? {};
    return this.document;
  }

  private warnOfYaml({ key }: Entry): void {
    this.warnings.push(messages.invalidYaml({ key }));
  }
}

function strictly(text: string): Record<string, unknown> | undefined {
  try {
    const value = readYaml(text);
    // An anchor that contains its own alias makes a cycle, which this refuses.
    if (text.includes("&")) JSON.stringify(value);
    return isRecord(value) ? value : undefined;
  } catch {
    // The caller falls back on the plain text, and says so.
    return undefined;
  }
}

/** Whether a line such as `Examples: …` goes on with a quoted description that has not been closed. */
function continuesProse(entry: Entry | undefined, key: string): boolean {
  const quote = entry?.lines[0]?.[0];
  if (!entry || (quote !== '"' && quote !== "'") || /^[a-z]/.test(key)) return false;
  return (
    PROSE.has(fieldKey(entry.key)) &&
    !entry.lines
      .findLast((line) => line.trim())!
      .trimEnd()
      .endsWith(quote)
  );
}

const fold = (lines: readonly string[]): string =>
  lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");

/** `fix #12` and `#standup` are text; a comment has a space after its mark. */
const withoutComment = (line: string): string => line.split(/(?:^|\s)#(?:\s|$)/, 1)[0]!;

/** Takes off quotes that YAML did not: typographic ones, and those around text with stray quotes in it. */
export function unquote(text: string): string {
  return /^(?:".*"|'.*'|“[^“”]*”|‘[^‘’]*’)$/s.test(text) ? text.slice(1, -1) : text;
}
