import MarkdownIt from "markdown-it";
import { oneLine } from "../base/text.js";
import type { Span } from "./skill.js";

/** A top-level piece of a Markdown body. */
export type Block = Span &
  (
    | { readonly kind: "heading"; readonly depth: number; readonly title: string }
    | { readonly kind: "numbered"; readonly items: readonly Span[] }
    | { readonly kind: "code" | "other" }
  );

// Only the block structure matters here, and inline syntax is where a Markdown parser spends most of its time.
const markdown = new MarkdownIt("commonmark", { maxNesting: 100 }).disable(["inline", "reference", "blockquote"]);

export function blocksOf(body: string): Block[] {
  const lineStarts = [0, ...Array.from(body.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const spanOf = ([first, after]: readonly [number, number]): Span => {
    const { start, end } = trimmed(body, lineStarts[first]!, lineStarts[after] ?? body.length);
    return { start: end - body.slice(start, end).trimStart().length, end };
  };
  const blocks: Block[] = [];
  let items: Span[] = [];
  const tokens = markdown.parse(regularised(body), {});
  for (const [index, { type, level, map, tag }] of tokens.entries()) {
    if (map && level === 1 && type === "list_item_open") items.push(spanOf(map));
    if (!map || level > 0) continue;
    items = [];
    if (type === "heading_open") {
      const title = plainTitle(tokens[index + 1]!.content);
      blocks.push({ ...spanOf(map), kind: "heading", depth: Number(tag[1]), title });
    } else if (type === "ordered_list_open") blocks.push({ ...spanOf(map), kind: "numbered", items });
    else blocks.push({ ...spanOf(map), kind: tag === "code" ? "code" : "other" });
  }
  return blocks;
}

export const plainTitle = (text: string): string => oneLine(text.replace(/\*\*|`/g, ""));

/** A span without its trailing white space. */
export function trimmed(body: string, start: number, end: number): Span {
  return { start, end: start + body.slice(start, end).trimEnd().length };
}

/** What the author meant, in strict Markdown with the same lines. */
function regularised(body: string): string {
  return (
    body
      .replace(/^\uFEFF/, "")
      .replace(/[\u00a0\u3000]/g, " ")
      // `1、读取` and `1.Read` are list items to their authors, and `##步骤` is a heading.
      .replace(/^( {0,3}\d{1,3})(?:[、．）] ?|\.(?=[^\s\d]))/gm, "$1. ")
      .replace(/^(#{2,6})(?=[^\s#])/gm, "$1 ")
      // A tag such as <workflow> would hide the Markdown below it; a comment should.
      .replace(/^<\/?[\w-]+>[ \t]*$/gm, "***")
      .replace(/^( {0,3})<(?!!--)/gm, "$1\\<")
  );
}
