import { type Block, blocksOf, plainTitle, trimmed } from "./blocks.js";
import { findSteps, isWorkflowTitle, MARKER } from "./find-steps.js";
import { namedFiles, namedTools } from "./mentions.js";
import type { Outline, Section, Span, Step } from "./skill.js";

const TITLE_CHARACTERS = 80;
const WHEN_TO_USE =
  /^(?!.*\bnot\b).*\b(?:when to (?:use|apply|activate|invoke|trigger)|use (?:this (?:skill )?)?when|use cases)\b|^(?:triggers?|activation)$|何时(?:使用|激活|启用)|(?<!不)(?:适用|使用|应用)(?:场景|时机)|什么时候用|触发条件/i;
const ERROR_HANDLING =
  /\b(?:error handling|handling (?:errors|failures)|troubleshooting|failure (?:modes|handling)|common (?:errors|issues|problems))\b|^errors$|(?:错误|异常|失败)处理|故障排[除查]/i;

/**
 * A body's sections and steps, with spans that patches can cut at.
 *
 * @param knownTools The tools that the skill declares or the agent has. A step's tools are those of them that it names.
 * @param files The skill's files, if known. A step can then name a script or reference by its file name alone.
 */
export function outlineSkill(body: string, knownTools: readonly string[] = [], files: readonly string[] = []): Outline {
  const blocks = blocksOf(body);
  const sections = sectionsOf(body, blocks);
  const found = findSteps(body, blocks, sections);
  const named = (text: string): Pick<Step, "text" | "tools" | "scripts" | "references"> => ({
    text,
    tools: namedTools(text, knownTools),
    ...namedFiles(text, files),
  });
  if (!found) {
    const span = trimmed(body, body.length - body.trimStart().length, body.length);
    const title = sections[0]?.title || "Follow the skill";
    return { sections, steps: [{ ...span, number: 1, title, ...named(body.trim()) }], form: "whole" };
  }
  const steps = found.spans.map((span, index): Step => {
    const { text, numeral } = withoutMarker(body, span, found.form);
    return {
      ...span,
      number: index + 1,
      title: titleOf(text, found.form) || `Step ${index + 1}`,
      numeral,
      ...named(text),
    };
  });
  return { sections, steps, form: found.form };
}

/** A section runs from its heading to the next heading that is no deeper, so it holds its subsections. */
function sectionsOf(body: string, blocks: readonly Block[]): Section[] {
  const sections: (Omit<Section, "end"> & { end: number })[] = [];
  const open: typeof sections = [];
  for (const block of blocks) {
    if (block.kind !== "heading") continue;
    while ((open.at(-1)?.depth ?? 0) >= block.depth) open.pop()!.end = block.start;
    const { start, title, depth } = block;
    const section = { start, end: body.length, title, depth, role: roleOf(title) };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

function roleOf(heading: string): Section["role"] {
  const title = heading.slice(0, 2 * TITLE_CHARACTERS);
  if (WHEN_TO_USE.test(title)) return "when-to-use";
  if (ERROR_HANDLING.test(title)) return "error-handling";
  return isWorkflowTitle(title) ? "workflow" : "other";
}

function withoutMarker(body: string, span: Span, form: "list" | "headings"): { text: string; numeral: Span } {
  const source = body.slice(span.start, span.end);
  const marker = (form === "list" ? /^\s*(?<numeral>\d+)[.)、．）][^\S\r\n]*/d : MARKER).exec(source)!;
  const [from, to] = marker.indices!.groups!.numeral!;
  let text = source.slice(marker[0].length).replace(/\r\n?/g, "\n");
  if (form === "list") text = text.replace(new RegExp(`\n(?:\t| {1,${marker[0].length}})`, "g"), "\n");
  // The marker of `**Step 1: Read**` took the opening stars with it.
  else if (marker[0].split("**").length === 2) text = text.replace(/^(.*?)\*\*/, "$1");
  return { text: text.trim(), numeral: { start: span.start + from, end: span.start + to } };
}

function titleOf(text: string, form: "list" | "headings"): string {
  const line = text.slice(0, 4 * TITLE_CHARACTERS).split("\n")[0]!;
  const lead = form === "list" ? (/^\*\*(.+?)\*\*/.exec(line)?.[1] ?? line.split(/[.:](?:\s|$)|[。：]/)[0]!) : line;
  const characters = [...plainTitle(lead).replace(/[.:。：]$/, "")];
  return characters.length > TITLE_CHARACTERS
    ? `${characters.slice(0, TITLE_CHARACTERS - 1).join("")}…`
    : characters.join("");
}
