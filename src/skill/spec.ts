import { messageOf } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { splitFrontmatter } from "./split-frontmatter.js";
import { readYaml } from "./yaml.js";

export interface Violation {
  /** `extension`: a field beyond the spec. Hosts load such a skill; the spec's validator and uploads refuse it. */
  readonly rule: "frontmatter" | "name" | "description" | "compatibility" | "metadata" | "extension";
  readonly message: string;
}

const SPEC_FIELDS = new Set(["name", "description", "license", "compatibility", "metadata", "allowed-tools"]);
const MAX_CHARACTERS = { name: 64, description: 1_024, compatibility: 500 } as const;

/** Why a name breaks the Agent Skills spec, if it does. Any script's letters pass, as they do in its validator. */
function nameFault(name: string): string | undefined {
  const normal = name.normalize("NFKC");
  if ([...normal].length > MAX_CHARACTERS.name) return `is over ${MAX_CHARACTERS.name} characters long`;
  const valid = /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(normal) && normal === normal.toLowerCase();
  return valid ? undefined : "must be lower-case letters and digits, joined by single hyphens";
}

/** Holds the text of a SKILL.md to the Agent Skills spec, which is stricter than loading is. */
export function checkSpec(text: string, folderName: string): Violation[] {
  const { header, warnings } = splitFrontmatter(text);
  if (header === undefined || warnings.length > 0 || !text.startsWith("---")) {
    return [{ rule: "frontmatter", message: "The file must start with frontmatter between two --- lines." }];
  }
  let fields: unknown;
  try {
    fields = readYaml(`\n${header}`, { strict: true });
  } catch (error) {
    const cause = messageOf(error).split("\n")[0]!.replace(/:$/, "");
    return [
      { rule: "frontmatter", message: `The frontmatter is not valid YAML, so other hosts may skip it: ${cause}.` },
    ];
  }
  return checkFields(isRecord(fields) ? fields : {}, folderName);
}

function checkFields(fields: Record<string, unknown>, folderName: string): Violation[] {
  const violations: Violation[] = [];
  const report = (rule: Violation["rule"], message: string): void => void violations.push({ rule, message });
  for (const field of ["name", "description", "compatibility"] as const) {
    const value = fields[field];
    if (value === undefined && field === "compatibility") continue;
    if (typeof value !== "string" || !value.trim()) report(field, `"${field}" must be given, as text.`);
    else if (field !== "name" && [...value].length > MAX_CHARACTERS[field]) {
      report(field, `"${field}" has ${[...value].length} characters; the spec allows ${MAX_CHARACTERS[field]}.`);
    }
  }
  const name = typeof fields.name === "string" ? fields.name.trim() : "";
  if (name && nameFault(name)) report("name", `The name "${name}" ${nameFault(name)}.`);
  if (name && name.normalize("NFKC") !== folderName.normalize("NFKC")) {
    report("name", `The name "${name}" differs from the folder's, "${folderName}".`);
  }
  const { metadata = {} } = fields;
  if (metadata !== "" && !(isRecord(metadata) && Object.values(metadata).every((value) => typeof value === "string"))) {
    report("metadata", 'The spec allows only text values under "metadata". Write a list as "a, b".');
  }
  const further = Object.keys(fields).filter((key) => !SPEC_FIELDS.has(key));
  if (further.length > 0) {
    report("extension", `The spec's validator refuses these top-level fields: ${further.join(", ")}.`);
  }
  return violations;
}
