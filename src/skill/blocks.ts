import { fromMarkdown } from "mdast-util-from-markdown";
import type { Span } from "./skill.js";

/** A top-level piece of a Markdown body. */
export type Block = Span &
  (
    | { readonly kind: "heading"; readonly depth: number; readonly title: string }
    | { readonly kind: "numbered"; readonly items: readonly Span[] }
    | { readonly kind: "code" | "other" }
  );

// Only the block structure matters here, and inline syntax is where a Markdown parser spends most of its time.
const INLINE = ["attention", "autolink", "characterEscape", "characterReference", "codeText", "hardBreakEscape"];
const LINKS = ["htmlText", "labelEnd", "labelStartImage", "labelStartLink", "definition"];
const blocksOnly = { disable: { null: [...INLINE, ...LINKS, "blockQuote"] } };

export function blocksOf(body: string): Block[] {
  return fromMarkdown(regularised(body), { extensions: [blocksOnly] }).children.map((node): Block => {
    const span = spanOf(node, body);
    if (node.type === "heading") {
      const title = body.slice(span.start, span.end).replace(/^#+|(?<=\s)#+$|[\r\n][ \t]*[=-]+$/g, "");
      return { ...span, kind: "heading", depth: node.depth, title: plainTitle(title) };
    }
    if (node.type === "list" && node.ordered) {
      return { ...span, kind: "numbered", items: node.children.map((item) => spanOf(item, body)) };
    }
    return { ...span, kind: node.type === "code" ? "code" : "other" };
  });
}

export function plainTitle(markdown: string): string {
  return markdown
    .replace(/\*\*|`/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** A span without its trailing white space. */
export function trimmed(body: string, start: number, end: number): Span {
  return { start, end: start + body.slice(start, end).trimEnd().length };
}

function spanOf({ position }: Pick<import("mdast").Node, "position">, body: string): Span {
  return trimmed(body, position!.start.offset!, position!.end.offset!);
}

/** What the author meant, in strict Markdown of the same length, so that offsets hold for the original. */
function regularised(body: string): string {
  return (
    body
      .replace(/^\uFEFF/, " ")
      .replaceAll("\u00a0", " ")
      // `1、读取` and `1.Read` are list items to their authors, and `##步骤` is a heading.
      .replace(/^( {0,3}\d{1,3})[、．）.][^\s\d]/gm, "$1. ")
      .replace(/^( {0,3}\d{1,3})[、．）]/gm, "$1.")
      .replace(/^(#{2,6})[^\s#]/gm, "$1 ")
      // A tag such as <workflow> would hide the Markdown below it; a comment should.
      .replace(/^( {0,3})<(?!!--)/gm, "$1x")
      // Parsing takes time in the square of the nesting depth.
      .replace(/^((?:[ \t]{0,8}(?:[-+*]|\d{1,9}[.)])[ \t]){6}[ \t]*)\S/gm, "$1x")
      .replace(/^([ \t]{40})[ \t]/gm, "$1x")
  );
}
