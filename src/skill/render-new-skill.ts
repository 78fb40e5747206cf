import { isChinese } from "../base/chinese.js";
import { invalid } from "../base/errors.js";
import { listText } from "./field-values.js";
import { skillKey } from "./skill.js";
import { checkSpec } from "./spec.js";
import { messages } from "./spec-messages.js";
import { yamlLibrary } from "./yaml.js";

export interface NewSkill {
  /** Any spelling; it is written as `skillKey(name)`, which the folder must be called too. */
  readonly name: string;
  /** What it does and when to use it. */
  readonly description: string;
  /** Default: the description. */
  readonly whenToUse?: string;
  /** Each step's Markdown, without a number. */
  readonly steps: readonly string[];
  /** What to do when something goes wrong. Default: stop and say so. */
  readonly errorRules?: readonly string[];
  readonly triggers?: readonly string[];
  readonly synonyms?: readonly string[];
  readonly dependencies?: readonly string[];
  readonly tools?: readonly string[];
  readonly stages?: readonly string[];
}

const WORDING = {
  en: ["When to use", "Workflow", "Error handling", "A step fails: stop, and say which step and why."],
  zh: ["何时使用", "工作流", "错误处理", "某一步失败：停下来，说明是哪一步、为什么。"],
} as const;

/** The text of a SKILL.md that passes the spec's validator, with headings in the description's language. */
export function renderNewSkill(skill: NewSkill): string {
  const name = skillKey(skill.name);
  const description = oneLine(skill.description);
  const steps = skill.steps.filter((step) => step.trim());
  if (steps.length === 0) throw invalid(messages.noSteps());
  const [when, workflow, errors, defaultRule] = WORDING[isChinese(description) ? "zh" : "en"];
  const rules = skill.errorRules?.filter((rule) => rule.trim()) ?? [];
  const text = `${[
    `---\n${frontmatterOf({ ...skill, name, description })}\n---`,
    `# ${name}`,
    `## ${when}`,
    inert(oneLine(skill.whenToUse || description)),
    `## ${workflow}`,
    steps.map((step, index) => item(`${index + 1}. `, step)).join("\n"),
    `## ${errors}`,
    (rules.length > 0 ? rules : [defaultRule]).map((rule) => item("- ", rule)).join("\n"),
  ].join("\n\n")}\n`;
  const [violation] = checkSpec(text, name);
  if (violation) throw invalid(violation.message);
  return text;
}

function frontmatterOf(skill: NewSkill): string {
  const items = (list: readonly string[] = []): string[] => list.map(oneLine).filter(Boolean);
  const metadata = (["triggers", "synonyms", "dependencies", "stages"] as const)
    .filter((field) => items(skill[field]).length > 0)
    .map((field) => `  ${field}: ${scalar(listText(items(skill[field])))}`);
  const tools = items(skill.tools).join(" ");
  return [
    `name: ${scalar(skill.name)}`,
    `description: ${scalar(skill.description)}`,
    ...(tools ? [`allowed-tools: ${scalar(tools)}`] : []),
    ...(metadata.length > 0 ? ["metadata:", ...metadata] : []),
  ].join("\n");
}

function scalar(text: string): string {
  // The spec's validator ends the frontmatter at three dashes even inside a line; we take “…” for quotes.
  if (/---|^[“‘]/.test(text)) return JSON.stringify(text).replaceAll("---", "-\\x2d-");
  return yamlLibrary().stringify(text, { lineWidth: 0, version: "1.1" }).trimEnd();
}

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** Keeps a line's first character from starting a heading, a code block, a comment or a rule. */
const inert = (line: string): string => line.replace(/^(?:#|```|~~~|<!--|[-*_ ]{3,}$)/, "\\$&");

/** Further lines are indented, so that no text can leave its item. */
function item(marker: string, text: string): string {
  const [first = "", ...rest] = text.trim().split(/\r\n?|\n/);
  const below = rest.map((line) => (line.trim() ? " ".repeat(marker.length) + line : ""));
  return [marker + (first.startsWith("```") ? first : inert(first)), ...below].join("\n");
}
