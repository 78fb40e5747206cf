import { textOf } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { type Message, mapText } from "../base/messages/message.js";
import { messages } from "./spec-messages.js";
import { splitFrontmatter } from "./split-frontmatter.js";
import { readYaml } from "./yaml.js";

export interface Violation {
  /** `extension`: a field beyond the spec. Hosts load such a skill; the spec's validator and uploads refuse it. */
  readonly rule: "frontmatter" | "name" | "description" | "compatibility" | "metadata" | "extension";
  readonly message: Message;
}

const SPEC_FIELDS = new Set(["name", "description", "license", "compatibility", "metadata", "allowed-tools"]);
const MAX_CHARACTERS = { name: 64, description: 1_024, compatibility: 500 } as const;

/** Why a name breaks the Agent Skills spec, if it does. Any script's letters pass, as they do in its validator. */
function nameFault(name: string): Message | undefined {
  const normal = name.normalize("NFKC");
  if ([...normal].length > MAX_CHARACTERS.name) return messages.longName({ name, limit: MAX_CHARACTERS.name });
  const valid = /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(normal) && normal === normal.toLowerCase();
  return valid ? undefined : messages.unfitName({ name });
}

/** Holds the text of a SKILL.md to the Agent Skills spec, which is stricter than loading is. */
export function checkSpec(text: string, folderName: string): Violation[] {
  const { header, warnings } = splitFrontmatter(text);
  if (header === undefined || warnings.length > 0 || !text.startsWith("---")) {
    return [{ rule: "frontmatter", message: messages.noFrontmatter() }];
  }
  let fields: unknown;
  try {
    fields = readYaml(`\n${header}`, { strict: true });
  } catch (error) {
    const cause = mapText(textOf(error), (text) => text.split("\n")[0]!.replace(/:$/, ""));
    return [{ rule: "frontmatter", message: messages.invalidYaml({ problem: cause }) }];
  }
  return checkFields(isRecord(fields) ? fields : {}, folderName);
}

function checkFields(fields: Record<string, unknown>, folderName: string): Violation[] {
  const violations: Violation[] = [];
  const report = (rule: Violation["rule"], message: Message): void => void violations.push({ rule, message });
  for (const field of ["name", "description", "compatibility"] as const) {
    const value = fields[field];
    if (value === undefined && field === "compatibility") continue;
    if (typeof value !== "string" || !value.trim()) report(field, messages.missingField({ field }));
    else if (field !== "name" && [...value].length > MAX_CHARACTERS[field]) {
      report(field, messages.longField({ field, length: [...value].length, limit: MAX_CHARACTERS[field] }));
    }
  }
  const name = typeof fields.name === "string" ? fields.name.trim() : "";
  const fault = name && nameFault(name);
  if (fault) report("name", fault);
  if (name && name.normalize("NFKC") !== folderName.normalize("NFKC")) {
    report("name", messages.folderDiffers({ name, folder: folderName }));
  }
  const { metadata = {} } = fields;
  if (metadata !== "" && !(isRecord(metadata) && Object.values(metadata).every((value) => typeof value === "string"))) {
    report("metadata", messages.metadataNotText());
  }
  const further = Object.keys(fields).filter((key) => !SPEC_FIELDS.has(key));
  if (further.length > 0) {
    report("extension", messages.furtherFields({ keys: further }));
  }
  return violations;
}
