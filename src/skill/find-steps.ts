import { type Block, trimmed } from "./blocks.js";
import type { Section, Span } from "./skill.js";

export interface FoundSteps {
  readonly form: "list" | "headings";
  /** Each starts at its list marker or heading, and ends at its last character that is not white space. */
  readonly spans: readonly Span[];
}

/** What opens a numbered heading: `## 1.`, `### Step 2:`, `## 第三步：`, `### 🔍 Phase 4 -`. */
export const MARKER =
  /^#*[^\p{L}\p{N}\r\n]{0,8}(?:(?<word>step|phase|stage|schritt|paso|étape|ステップ|步骤|阶段|第)[^\S\r\n]*)?(?<numeral>\d{1,2}(?:\.\d{1,2}|[a-z])?(?![\da-z])|[一二三四五六七八九十]{1,3}(?=[步阶、：:.\s]))(?:[^\S\r\n]*(?<unit>步|阶段))?(?<mark>(?:[^\S\r\n]*(?:[.:)、．：）—–]|-(?=\s)|\uFE0F?\u20E3))*)[^\S\r\n]*/diu;

const ORNAMENT = /^[^\p{L}]*(?:[一二三四五六七八九十]+、)?|[(（].*$|[^\p{L}\p{N}]{1,8}$/gu;
const PLAIN_TITLE =
  /^(?:(?:the|core|main|standard|basic|general|detailed|execution|recommended|your|step.by.step) )*(?:workflow|steps|procedure|process|instructions|workflow steps|step.by.step)$|^(?:核心|主要|标准|基本|详细)?(?:工作流程?|(?:执行|操作|工作|处理|实施|使用)?(?:步骤|流程))$/i;
const LOOSE_TITLE =
  /\b(?:workflow|steps|procedure|process|instructions|step.by.step|methodology)\b|^(?:how it works|how to use|execution|protocol|method|phases|execution flow)\b|工作流|步骤|流程|工作原理|运作方式|使用方法/i;
const COUNTED_TITLE = /^(?:the )?(?:two|three|four|five|six|seven) phases$|^[两三四五六七]个?阶段$/i;
/** "When the process finds no cause" is about an exception to the method. */
const CONDITION = /^(?:when|if) |^(?:当(?!前)|如果)/i;
const NOT_THE_METHOD =
  /\b(?:next steps|steps to reproduce|reproduction|examples?|install\w*|set-?up|troubleshoot\w*|mistakes|pitfalls|tips|related|output|template)\b|后续|下一步|示例|安装/i;

const bare = (title: string): string => title.replace(ORNAMENT, "").trim();

export function isWorkflowTitle(title: string): boolean {
  const words = bare(title);
  const namesMethod = (LOOSE_TITLE.test(words) || COUNTED_TITLE.test(words)) && !CONDITION.test(words);
  return namesMethod && !NOT_THE_METHOD.test(title) && !isStepWord(MARKER.exec(title));
}

const isStepWord = (marker: RegExpExecArray | null): boolean =>
  marker !== null && (marker.groups!.word === "第" ? marker.groups!.unit : marker.groups!.word) !== undefined;

/**
 * The skill's one sequence of steps. Where it offers several side by side, they are alternatives, and none is taken:
 * holding an agent to the wrong one is worse than handing it the whole text.
 */
export function findSteps(
  body: string,
  blocks: readonly Block[],
  sections: readonly Section[],
): FoundSteps | undefined {
  const workflows = sections.filter(({ role }) => role === "workflow").slice(0, 50);
  const stepsIn = (section: Section, least: number): FoundSteps | undefined =>
    headingSteps(body, within(section, sections), false) ?? listSteps(body, within(section, blocks), least);

  for (const section of workflows.filter(({ title }) => PLAIN_TITLE.test(bare(title)))) {
    const found = stepsIn(section, 1);
    if (found && !isOneOfSeveral(section, sections)) return found;
  }
  const announced = headingSteps(body, sections, true);
  if (announced) return announced;
  // A document's title often has such a word in it, and says nothing of the lists below.
  const loose = workflows.filter(({ depth }) => depth > 1).flatMap((section) => stepsIn(section, 2) ?? []);
  return new Set(loose.map(({ spans }) => spans[0]!.start)).size === 1 ? loose[0] : undefined;
}

const within = <Item extends Span>(section: Span, items: readonly Item[]): Item[] =>
  items.filter(({ start }) => start > section.start && start < section.end);

/** Such as the `Steps` of one recipe among many. */
function isOneOfSeveral(section: Section, sections: readonly Section[]): boolean {
  return section.depth > 2 && sections.some((other) => other !== section && other.title === section.title);
}

/** The shallowest run of numbered headings. Outside a workflow section, they must call themselves steps. */
function headingSteps(body: string, sections: readonly Section[], mustSayStep: boolean): FoundSteps | undefined {
  const numbered = sections.flatMap((section) => {
    const marker = MARKER.exec(body.slice(section.start, section.start + 60));
    if (!marker) return [];
    const { word = "", unit, mark, numeral } = marker.groups!;
    const saysStep = isStepWord(marker);
    // Deeper down, phases are usually those of a plan that the skill writes.
    const isPhase = /phase|stage|阶段/i.test(word + unit);
    const counts = mustSayStep ? saysStep && (!isPhase || section.depth <= 2) : saysStep || (!word && mark !== "");
    return counts ? [{ section, numeral: numeral! }] : [];
  });
  const depth = numbered.reduce((least, { section }) => Math.min(least, section.depth), 6);
  const run = numbered.filter(({ section }) => section.depth === depth);
  if (run.length < 2) return undefined;
  const restarts = run.filter(({ numeral }) => numeral === "1" || numeral === "一").length;
  if (restarts > 1 && restarts < run.length) return undefined;
  const spans = run.map(({ section }, index) =>
    trimmed(body, section.start, run[index + 1]?.section.start ?? section.end),
  );
  return { form: "headings", spans };
}

/** A section's numbered list, joined up again where code or prose at the margin broke it in two. */
function listSteps(body: string, blocks: readonly Block[], least: number): FoundSteps | undefined {
  const numberOf = ({ start }: Span): number => Number.parseInt(body.slice(start, start + 16), 10);
  const firstHeading = blocks.find(({ kind }) => kind === "heading")?.start ?? Number.POSITIVE_INFINITY;
  const runs: Span[][] = [];
  let onlyCodeSince = false;
  for (const block of blocks) {
    const last = runs.at(-1)?.at(-1);
    if (block.kind === "numbered") {
      const step = last ? numberOf(block) - numberOf(last) : Number.NaN;
      if (step !== 1 && !(step === 0 && onlyCodeSince)) runs.push([]);
      for (const item of block.items) runs.at(-1)!.push(item);
    } else if (last && onlyCodeSince && block.kind === "code") {
      runs.at(-1)!.splice(-1, 1, { start: last.start, end: block.end });
    }
    onlyCodeSince = block.kind === "numbered" || (onlyCodeSince && block.kind === "code");
  }
  const direct = runs.filter(([first]) => first!.start < firstHeading);
  const [run, ...others] = direct.length > 0 ? direct : runs;
  if (!run || others.length > 0 || run.length < least) return undefined;
  // Under a subheading, a list is the method only if it is most of the section.
  if (direct.length === 0 && 2 * (run.at(-1)!.end - run[0]!.start) < blocks.at(-1)!.end - blocks[0]!.start) {
    return undefined;
  }
  return {
    form: "list",
    spans: run.map(({ start, end }, index) => trimmed(body, start, run[index + 1]?.start ?? end)),
  };
}
