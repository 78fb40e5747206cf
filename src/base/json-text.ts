import { isDeepStrictEqual } from "node:util";
import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { failed } from "./errors.js";
import { messages } from "./messages.js";

export type JsonPath = readonly (string | number)[];

/**
 * JSON with comments, edited in place. The parser's own editor reformats nearby lines and drops comments next to
 * what it removes; here `remove` undoes `set` and `append` byte for byte.
 */
export class JsonText {
  #text = "";
  #root!: Node;
  readonly #source: string;
  readonly #lineEnd: string;
  readonly #indent: string;

  /** `source` names the text in errors. Text without a value stands for an empty object. */
  constructor(text: string, source: string) {
    this.#source = source;
    this.#lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    this.#indent = /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";
    const opening = /(^|\n)$/.test(text) ? text : text + this.#lineEnd;
    this.#read(nextToken(text, 0) === text.length ? `${opening}{}${this.#lineEnd}` : text);
    if (this.#root.type !== "object") throw failed(messages.notJsonObject({ source }));
  }

  get text(): string {
    return this.#text;
  }

  get(path: JsonPath): unknown {
    const node = this.#find(path);
    return node && getNodeValue(node);
  }

  /** Makes the objects on the way, where they are missing. */
  set(path: JsonPath, value: unknown): void {
    const node = this.#find(path);
    if (node) {
      if (isDeepStrictEqual(JSON.parse(JSON.stringify(getNodeValue(node))), value)) return;
      const text = this.#format(value, this.#indentAt(node.offset));
      this.#read(splice(this.#text, node.offset, endOf(node), text));
    } else this.setMissing(path.slice(0, -1), { [path.at(-1)!]: value });
  }

  /** Adds the keys that the object at `path` does not have yet, and returns them. */
  setMissing(path: JsonPath, values: Readonly<Record<string, unknown>>): string[] {
    const parent = this.#container(path, "object");
    const present = parent ? getNodeValue(parent) : {};
    const missing = Object.entries(values).filter(([key]) => !Object.hasOwn(present, key));
    if (missing.length === 0) return [];
    if (parent) this.#insert(parent, missing);
    else this.set(path, values);
    return missing.map(([key]) => key);
  }

  append(path: JsonPath, value: unknown): void {
    const list = this.#container(path, "array");
    if (list) this.#insert(list, [[undefined, value]]);
    else this.set(path, [value]);
  }

  /** Removes keys or items of the container at `path`. */
  remove(path: JsonPath, ...steps: JsonPath): void {
    const container = this.#find(path);
    if (!container?.children) return;
    const members = [...container.children];
    const doomed = new Set(steps);
    let text = this.#text;
    // From the end, so that the offsets of earlier members stay true.
    for (let index = members.length - 1; index >= 0; index--) {
      const member = members[index]!;
      if (!doomed.has(container.type === "array" ? index : member.children![0]!.value)) continue;
      text = withoutMember(text, member, members[index - 1]);
    }
    if (text === this.#text) return;
    const close = endOf(container) - 1 - (this.#text.length - text.length);
    this.#read(text.slice(container.offset + 1, close).trim() ? text : splice(text, container.offset + 1, close, ""));
  }

  /** Whether `path` names an object or a list with nothing in it, not even a comment. */
  isEmpty(path: JsonPath): boolean {
    const node = this.#find(path);
    return node?.children !== undefined && !this.#text.slice(node.offset + 1, endOf(node) - 1).trim();
  }

  #read(text: string): void {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    const [first] = errors;
    if (first) {
      const line = text.slice(0, first.offset).split("\n").length;
      const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
      throw failed(messages.notJsonAt({ source: this.#source, line, problem: cause.toLowerCase() }));
    }
    this.#text = text;
    this.#root = root!;
  }

  /** Of two equal keys the last counts, as it does for the hosts. */
  #find(path: JsonPath): Node | undefined {
    return path.reduce<Node | undefined>((node, step) => {
      if (typeof step === "number") return node?.type === "array" ? node.children?.[step] : undefined;
      if (node?.type !== "object") return undefined;
      return node.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
    }, this.#root);
  }

  #container(path: JsonPath, type: "object" | "array"): Node | undefined {
    const node = this.#find(path);
    if (!node || node.type === type) return node;
    throw failed(
      messages.wrongJsonType({ source: this.#source, key: path.join("."), expected: type, found: node.type }),
    );
  }

  #insert(container: Node, members: readonly (readonly [string | undefined, unknown])[]): void {
    const text = this.#text;
    const close = endOf(container) - 1;
    const contentEnd = text.slice(0, close).trimEnd().length;
    const toLineEnd = text.slice(contentEnd, close).search(/\r?\n/);
    const closesOnOwnLine = toLineEnd >= 0;
    const at = contentEnd + Math.max(0, toLineEnd);
    const last = container.children?.at(-1);
    const inline =
      !closesOnOwnLine && (last !== undefined || (container !== this.#root && !text.trim().includes("\n")));
    const outer = this.#indentAt(container.offset);
    const indent = last && this.#indentAt(last.offset) !== outer ? this.#indentAt(last.offset) : outer + this.#indent;

    const written = members.map(([key, value]) => {
      const label = key === undefined ? "" : `${JSON.stringify(key)}:${inline ? "" : " "}`;
      return inline ? label + JSON.stringify(value) : this.#lineEnd + indent + label + this.#format(value, indent);
    });
    const trailingComma = last !== undefined && text[nextToken(text, endOf(last))] === ",";
    const tail = (trailingComma ? "," : "") + (inline || closesOnOwnLine ? "" : this.#lineEnd + outer);
    const added = splice(text, at, at, written.join(",") + tail);
    this.#read(last && !trailingComma ? splice(added, endOf(last), endOf(last), ",") : added);
  }

  #format(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.#indent).replaceAll("\n", this.#lineEnd + indent);
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1, offset))![0];
  }
}

const endOf = (node: Node): number => node.offset + node.length;

const splice = (text: string, start: number, end: number, inserted: string): string =>
  text.slice(0, start) + inserted + text.slice(end);

/** Where the next token starts, past white space and comments. */
function nextToken(text: string, from: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return scanner.getTokenOffset();
}

function withoutMember(original: string, member: Node, previous: Node | undefined): string {
  const after = nextToken(original, endOf(member));
  const ownComma = original[after] === ",";
  let text = ownComma ? splice(original, after, after + 1, "") : original;
  const before = text.slice(0, member.offset);
  const lineStart = before.slice(before.trimEnd().length).match(/\r?\n[ \t]*$/)?.[0].length ?? 0;
  // The line break before it may end a comment, so that goes only if another follows at once.
  const hasOwnLines = /[\r\n]/.test(text[endOf(member)]!);
  text = splice(text, member.offset - (hasOwnLines ? lineStart : 0), endOf(member), "");
  if (ownComma || !previous) return text;
  const comma = nextToken(text, endOf(previous));
  return splice(text, comma, comma + 1, "");
}
