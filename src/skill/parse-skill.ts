import { parse } from "yaml";
import { RepertoireError } from "../support/errors.js";
import type { ParsedSkill } from "./skill.js";

/** Reads the text of a SKILL.md. It throws an error that names the cause when the file cannot be a skill. */
export function parseSkill(text: string, folderName: string): ParsedSkill {
  const fenced = /^---\r?\n([\s\S]*?)\r?\n---[ \t]*(?:\r?\n|$)/.exec(text);
  if (!fenced) throw new RepertoireError("failed", "The file has no frontmatter.");
  const frontmatter: Record<string, unknown> = parse(fenced[1]!, { schema: "failsafe", uniqueKeys: false }) ?? {};
  const all = { ...(frontmatter.metadata as object), ...frontmatter } as Record<string, unknown>;
  const list = (value: unknown): string[] =>
    (Array.isArray(value) ? value.map(String) : String(value ?? "").split(/[,，]/))
      .map((item) => item.trim())
      .filter(Boolean);
  const fields = {
    name: String(all.name ?? folderName),
    description: String(all.description ?? "").trim(),
    whenToUse: String(all.when_to_use ?? ""),
    triggers: list(all.triggers),
    synonyms: list(all.synonyms),
    dependencies: list(all.dependencies),
    tools: [...list(all["allowed-tools"]), ...list(all.tools)],
    stages: list(all.stages),
    resident: all.resident === "true",
    manualOnly: all["disable-model-invocation"] === "true",
  };
  return { fields, frontmatter, body: text.slice(fenced[0].length), warnings: [] };
}
