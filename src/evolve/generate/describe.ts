import { isMap, isScalar, parseDocument } from "yaml";
import { oneLine } from "../../base/text.js";
import { parseFiles, skillFileOf } from "../../library/read-skill.js";
import type { SkillFile } from "../../library/skill-files.js";
import { edited, PatchError } from "../../skill/patch/edits.js";
import { messages } from "./messages.js";

/** The folder with another description in its SKILL.md. No other byte changes. */
export function withDescription(files: readonly SkillFile[], given: string): SkillFile[] {
  const main = skillFileOf(files)!;
  const [text, description] = [main.content.toString(), oneLine(given)];
  const [, fence = "", header = ""] = /^(\s*---[^\S\r\n]*\r?\n)([\s\S]*?)^---/m.exec(text) ?? [];
  const fields = parseDocument(header, { schema: "failsafe", uniqueKeys: false }).contents;
  const old = isMap(fields) ? fields.get("description", true) : undefined;
  if (isScalar(old)) {
    const [start, end] = old.range!;
    const span = { start: fence.length + start, end: fence.length + header.slice(0, end).trimEnd().length };
    const content = Buffer.from(edited(text, [{ ...span, text: JSON.stringify(description) }]));
    const changed = files.map((file) => (file === main ? { ...main, content } : file));
    if (parseFiles(changed, "skill").fields.description === description) return changed;
  }
  throw new PatchError(messages.descriptionUnfit());
}
