import { type Block, blocksOf, plainTitle, trimmed } from "../blocks.js";
import { outlineSkill } from "../outline.js";
import type { Outline, Section, Span, Step } from "../skill.js";
import { lineStart } from "./edits.js";

const STEP_LINE =
  /^(?:\*\*)?(?:step |步骤 ?|第 ?(?=.{1,3}步))(?<numeral>\d{1,2}|[一二三四五六七八九十]{1,3}) ?步?(?:\*\*)?[.:：、，]/dgim;
const LIST_MARKER = /^(?:(?<numeral>\d+)[.)、．）]|[-*+] +(?:\[[ x]\] )?)/d;
const HEADING_MARKER = /^#+ */d;

interface StepList {
  readonly form: "list" | "headings";
  readonly marker: RegExp;
  readonly spans: readonly Span[];
}

/**
 * The steps as patches count them. A run treats a skill without numbered steps as one step, but a patch still has to
 * go to the right place among its bullets, subheadings or "Step 1:" paragraphs. Those have an empty `numeral`.
 */
export function patchOutline(body: string): Outline {
  const outline = outlineSkill(body);
  const run = outline.form === "whole" ? looseSteps(body, outline.sections) : undefined;
  if (!run || run.spans.length < 2) return outline;
  const steps = run.spans.map((span, index): Step => {
    const source = body.slice(span.start, span.end);
    const marker = new RegExp(run.marker.source, "di").exec(source)!;
    const [from, to] = marker.indices!.groups?.numeral ?? [marker[0].length, marker[0].length];
    const text = source.slice(marker[0].length).trim();
    return {
      ...span,
      number: index + 1,
      text,
      tools: [],
      scripts: [],
      references: [],
      title: plainTitle(text.split(/[.:](?:\s|$)|[。：\r\n]/)[0]!),
      numeral: { start: span.start + from, end: span.start + to },
    };
  });
  return { ...outline, steps, form: run.form };
}

function looseSteps(body: string, sections: readonly Section[]): StepList | undefined {
  const workflows = sections.filter(({ role, depth }) => role === "workflow" && depth > 1);
  if (workflows.length > 1) return undefined;
  const [workflow] = workflows;
  const holds = ({ start, end }: Span, inner: Span): boolean => inner.start > start && inner.start < end;
  const aside = sections.filter(({ role }) => role === "when-to-use" || role === "error-handling");
  const blocks = blocksOf(body).filter((block) =>
    workflow ? holds(workflow, block) : !aside.some((section) => holds(section, block)),
  );
  const between = (starts: readonly number[], end: number): Span[] =>
    starts.map((start, index) => trimmed(body, start, starts[index + 1] ?? end));
  const startsIn = ({ start, end }: Span, pattern: RegExp): number[] =>
    [...body.slice(start, end).matchAll(pattern)].map(({ index }) => start + index);

  const worded = blocks.filter((block) => block.kind === "other" && startsIn(block, STEP_LINE).length > 0);
  if (worded.length > 0) {
    const starts = worded.flatMap((block) => startsIn(block, STEP_LINE));
    const crossesHeading = sections.some(({ start }) => start > starts[0]! && start < starts.at(-1)!);
    return crossesHeading
      ? undefined
      : { form: "headings", marker: STEP_LINE, spans: between(starts, worded.at(-1)!.end) };
  }
  const subheadings = sections.filter(
    (section) =>
      workflow && holds(workflow, section) && section.depth === workflow.depth + 1 && body[section.start] === "#",
  );
  if (subheadings.length > 1) {
    return {
      form: "headings",
      marker: HEADING_MARKER,
      spans: subheadings.map(({ start, end }) => trimmed(body, start, end)),
    };
  }
  const isBullets = ({ start }: Block): boolean =>
    lineStart(body, start) === start && /^[-*+] /.test(body.slice(start, start + 2));
  const [list, ...others] = blocks.filter((block) => block.kind === "numbered" || (workflow && isBullets(block)));
  if (!list || others.length > 0) return undefined;
  const spans = list.kind === "numbered" ? list.items : between(startsIn(list, /^[-*+] /gm), list.end);
  return { form: "list", marker: LIST_MARKER, spans };
}
