import { failed } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { distinct, type Message } from "../base/messages/message.js";
import { flagOf, globsOf, listOf, textOf, toolsOf } from "./field-values.js";
import { Frontmatter, fieldKey } from "./frontmatter.js";
import { messages } from "./messages.js";
import { forbidsAutomaticUse } from "./purpose.js";
import { HOST_PLACEHOLDER, type ParsedSkill, type SkillFields } from "./skill.js";
import { splitFrontmatter } from "./split-frontmatter.js";

const READ_FROM_METADATA = /triggers|synonyms|dependencies|tools|stages|paths|globs|resident|when.to.use|invo[ck]|\*/i;
const STAND_IN_CHARACTERS = 300;
const HOST_FIELDS = ["hooks", "disallowed-tools", "model", "effort", "arguments"];
const NO_SETTING = /^\s*["']?(?:inherit|null|~|\[\]|\{\})?["']?\s*$/;
const HOST_COMMAND = /(?<!\S)!`[^`\n]+`|^```!/m;

/** Reads the text of a SKILL.md. It throws an error that names the cause when the file cannot be a skill. */
export function parseSkill(text: string, folderName: string): ParsedSkill {
  refuseNonSkill(text);
  const { header, body, warnings } = splitFrontmatter(text);
  const frontmatter = new Frontmatter(header ?? "");
  let fields = { ...readFields(frontmatter, folderName, warnings), hostFeatures: hostFeaturesOf(frontmatter, body) };
  if (!fields.description) {
    const description = fields.whenToUse || firstParagraph(body);
    if (!description) throw failed(messages.noContent());
    fields = { ...fields, description };
    warnings.push(header === undefined ? messages.noFrontmatter() : messages.noDescription());
  }
  let everything: Record<string, unknown> | undefined;
  return {
    fields,
    body,
    warnings: distinct([...warnings, ...frontmatter.warnings]),
    // Indexing never asks for it, and reading every key takes several times as long as reading ours.
    get frontmatter() {
      everything ??= frontmatter.all();
      return everything;
    },
  };
}

function refuseNonSkill(text: string): void {
  if (!/\S/.test(text)) throw failed(messages.emptyFile());
  if (text.slice(0, 64).includes("\0")) throw failed(messages.binary());
  if (text.startsWith("version https://git-lfs")) throw failed(messages.lfsPointer());
  if (text.startsWith("{\\rtf")) throw failed(messages.richText());
  if (/^\s*<(?:!doctype )?html/i.test(text)) throw failed(messages.webPage());
  if (/^\.\.?\/\S+\s*$/.test(text)) throw failed(messages.linkAsText());
}

function readFields(
  frontmatter: Frontmatter,
  folderName: string,
  warnings: Message[],
): Omit<SkillFields, "hostFeatures"> {
  const nested = READ_FROM_METADATA.test(frontmatter.source("metadata")) ? frontmatter.get("metadata") : undefined;
  const metadata = new Map(
    Object.entries(isRecord(nested) ? nested : {}).map(([key, value]) => [fieldKey(key), value]),
  );
  const values = (key: string): unknown[] =>
    [frontmatter.get(key), metadata.get(key)].filter((value) => value !== undefined && value !== "");
  const list = (key: string): string[] => [...new Set(values(key).flatMap(listOf))];
  const flag = (key: string, ifUnclear: boolean): boolean | undefined => {
    const [value] = values(key);
    if (value === undefined) return undefined;
    if (flagOf(value) === undefined) warnings.push(messages.unclearFlag({ key, value: String(ifUnclear) }));
    return flagOf(value) ?? ifUnclear;
  };
  const description = textOf(frontmatter.get("description"));
  return {
    name: textOf(frontmatter.get("name")).replace(/\s+/g, " ").split(" #")[0] || folderName,
    description,
    whenToUse: textOf(values("when-to-use")[0]),
    triggers: list("triggers"),
    synonyms: list("synonyms"),
    dependencies: list("dependencies"),
    tools: [...new Set([...values("allowed-tools"), ...values("tools")].flatMap(toolsOf))],
    stages: list("stages"),
    paths: [...values("paths"), ...values("globs")].flatMap(globsOf),
    resident: flag("resident", false) ?? false,
    manualOnly:
      (flag("disable-model-invocation", true) ?? forbidsAutomaticUse(description)) ||
      flag("opencode/autoinvoke", false) === false,
  };
}

function hostFeaturesOf(frontmatter: Frontmatter, body: string): string[] {
  const features = [
    ...HOST_FIELDS.filter((key) => !NO_SETTING.test(frontmatter.source(key))),
    /^\W*fork\b/.test(frontmatter.source("context")) && "context: fork",
    ...new Set(body.match(HOST_PLACEHOLDER)),
    // In a skill that takes no arguments, `$1` is a price or belongs to a script.
    frontmatter.source("argument-hint") && /\$\d(?![.,]?\d)/.exec(body)?.[0],
    HOST_COMMAND.test(body) && "!`command`",
  ];
  return features.flatMap((feature) => feature || []);
}

/** The first prose of a body, or else its first heading. */
function firstParagraph(body: string): string {
  const blocks = body
    .slice(0, 20 * STAND_IN_CHARACTERS)
    .replace(/\r\n?/g, "\n")
    .replace(/<!--.*?-->/gs, "")
    .split(/\n\s*\n|\n(?=#)|(?<=^#.*)\n/m)
    .map((block) => block.replace(/\s+/g, " ").trim())
    .filter((block) => /[\p{L}\p{N}]/u.test(block));
  const first = blocks.find((block) => !/^(?:#|```|!\[)/.test(block)) ?? blocks[0] ?? "";
  return [...first.replace(/^[#>\s]+/, "")].slice(0, STAND_IN_CHARACTERS).join("");
}
