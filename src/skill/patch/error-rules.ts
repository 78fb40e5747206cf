import { oneLine } from "../../base/text.js";
import { isChineseProse } from "../language.js";
import type { Outline } from "../skill.js";
import { lastLineEnd, lineStart, newlineAt } from "./edits.js";

/** Adds an item to the section on error handling, which is made if there is none. */
export function addErrorRule(body: string, { sections }: Outline, text: string): string {
  const rule = oneLine(text).replace(/^[-*+] /, "");
  const section = sections.find(({ role }) => role === "error-handling");
  const newline = newlineAt(body, section?.start ?? 0);
  // The rule goes above any subsection, where it would seem to belong to another topic.
  const next = section && sections.find(({ start }) => start > section.start);
  const end = lastLineEnd(body, next?.start ?? body.length);
  const insert = (added: string): string => body.slice(0, end) + added + body.slice(end);
  if (!section) {
    const depth = Math.min(2, sections.find(({ role }) => role === "workflow")?.depth ?? 2);
    const heading = `${"#".repeat(depth)} ${isChineseProse(body) ? "错误处理" : "Error handling"}`;
    return insert(["", "", heading, "", `- ${rule}`].join(newline));
  }
  const marker = /^(?:[-*+]|\d+[.)]) +/.exec(body.slice(lineStart(body, end), end))?.[0];
  const item = marker?.replace(/\d+/, (number) => String(Number(number) + 1)) ?? `${newline}- `;
  return insert(newline + item + rule);
}
