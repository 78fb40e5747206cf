import { isDeepStrictEqual } from "node:util";
import { isChineseProse } from "../../base/chinese.js";
import { oneLine } from "../../base/text.js";
import { parseSkill } from "../parse-skill.js";
import { type Outline, skillKey } from "../skill.js";
import { lastLineEnd, lineStart, linesOf, newlineAt, PatchError } from "./edits.js";
import { messages } from "./messages.js";
import type { Patch } from "./patch.js";
import { patchOutline } from "./patch-outline.js";
import { extendStep, insertStep, reorderSteps } from "./steps.js";
import { addSynonyms } from "./synonyms.js";

export interface Patched {
  /** All of SKILL.md. */
  readonly text: string;
  /** A file to write beside it. */
  readonly reference?: { readonly path: string; readonly content: string };
}

/**
 * Changes the lines that a patch is about, with the numbers of steps and mentions of them, and no other byte.
 * It throws a `PatchError` if the patch does not fit, or would leave other steps than it meant to.
 */
export function applyPatch(text: string, patch: Patch): Patched {
  if (patch.kind === "add-synonyms") return { text: withSynonyms(text, patch.synonyms) };
  const { body } = parseSkill(text, "skill");
  const outline = patchOutline(body);
  const patched = patchBody(body, outline, patch);
  const steps = outline.steps.length + Number(patch.kind === "insert-step");
  if (patchOutline(patched.text).steps.length !== steps) {
    throw new PatchError(messages.splitsSteps());
  }
  return { ...patched, text: text.slice(0, text.length - body.length) + patched.text };
}

function patchBody(body: string, outline: Outline, patch: Exclude<Patch, { kind: "add-synonyms" }>): Patched {
  if ("text" in patch && patch.kind !== "replace-text" && !patch.text.trim()) {
    throw new PatchError(messages.noText());
  }
  switch (patch.kind) {
    case "insert-step":
      return { text: insertStep(body, outline, patch.at, patch.text) };
    case "reorder-steps":
      return { text: reorderSteps(body, outline, patch.order) };
    case "extend-step": {
      const said = outline.steps[patch.step - 1]?.text.includes(oneLine(patch.text));
      return { text: said ? body : extendStep(body, outline, patch.step, patch.text) };
    }
    case "add-error-rule":
      return { text: body.includes(oneLine(patch.text)) ? body : addErrorRule(body, outline, patch.text) };
    case "replace-text":
      return { text: replaceText(body, patch.old, patch.text) };
    case "add-reference": {
      const name = skillKey(patch.name.replace(/^references\/|\.md$/g, ""));
      if (!/^[\p{L}\p{N}-]{1,64}$/u.test(name)) throw new PatchError(messages.unfitReference());
      const path = `references/${name}.md`;
      const pointer = isChineseProse(body) ? `先阅读 \`${path}\`。` : `Read \`${path}\` first.`;
      const text = body.includes(path) ? body : extendStep(body, outline, patch.step, pointer);
      return { text, reference: { path, content: `${patch.content.trim()}\n` } };
    }
  }
}

function replaceText(body: string, old: string, text: string): string {
  const native = (given: string): string => linesOf(given).join(newlineAt(body, 0));
  const parts = body.split(native(old));
  if (!old.trim() || parts.length !== 2) {
    throw new PatchError(messages.notOnce({ old: JSON.stringify(old) }));
  }
  return parts.join(native(text));
}

function withSynonyms(text: string, given: readonly string[]): string {
  const { synonyms: before, ...others } = parseSkill(text, "skill").fields;
  const known = new Set(before.map(skillKey));
  const cleaned = given.map((synonym) => oneLine(synonym.replace(/[,，、;；]|-{3,}/g, " ")));
  const fresh = cleaned.filter((synonym) => synonym && !known.has(skillKey(synonym)) && known.add(skillKey(synonym)));
  if (fresh.length === 0) return text;
  const patched = addSynonyms(text, fresh);
  const { synonyms: after, ...rest } = parseSkill(patched, "skill").fields;
  if (isDeepStrictEqual(rest, others) && after.length === before.length + fresh.length) return patched;
  throw new PatchError(messages.needsRewrite());
}

/** Adds an item to the section on error handling, which is made if there is none. */
function addErrorRule(body: string, { sections }: Outline, text: string): string {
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
