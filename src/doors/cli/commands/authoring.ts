import { type Command, InvalidArgumentError } from "commander";
import type { SkillDraft } from "../../../operations/authoring/create-skill.js";
import { respond, show, wholeNumber, withWorkspace } from "../action.js";
import { collect } from "../program.js";
import { describeCheckup } from "../reports/checkup.js";
import { describeEvaluation, shortfalls, type Thresholds } from "../reports/evaluation.js";
import { describeSkill } from "../reports/skill.js";
import { warn } from "../terminal.js";

type NewOptions = { description?: string } & Partial<Record<"step" | "trigger" | "synonym" | "tool", string[]>>;

export function authoringCommands(program: Command): void {
  program
    .command("show <skill>")
    .description("show a skill's fields, steps and files as they are understood")
    .option("--body", "print its text too")
    .action(async (name: string, { body }: { body?: boolean }, command: Command) => {
      const { showSkill } = await import("../../../operations/authoring/show-skill.js");
      await respond(
        command,
        (workspace) => showSkill(workspace, name),
        (skill) => describeSkill(skill, body),
      );
    });

  program
    .command("new <name>")
    .description("start a skill in the first skills folder")
    .option("-d, --description <text>", "what it does and when to use it")
    .option("--step <text>", "a step of its workflow (repeatable)", collect)
    .option("--trigger <phrase>", "a phrase that calls for it outright (repeatable)", collect)
    .option("--synonym <phrase>", "an everyday wording (repeatable)", collect)
    .option("--tool <name>", "a tool that it uses (repeatable)", collect)
    .action(async (name: string, { description, step, trigger, synonym, tool }: NewOptions, command: Command) => {
      const { createSkill } = await import("../../../operations/authoring/create-skill.js");
      const draft: SkillDraft = { name, description, steps: step, triggers: trigger, synonyms: synonym, tools: tool };
      await respond(
        command,
        (workspace) => createSkill(workspace, draft),
        (made) => `Created ${made.path}\nEdit its SKILL.md, then check it with \`repertoire doctor ${made.name}\`.`,
      );
    });

  program
    .command("doctor [skill...]")
    .summary("find faults in skills and in the set-up")
    .description("check the library, or some of its skills; exit 1 on errors or warnings")
    .option("--all", "show every finding, not the first few of each kind")
    .option("--strict", "exit 1 on suggestions too")
    .action(async (skills: string[], { all, strict }: { all?: boolean; strict?: boolean }, command: Command) => {
      const { checkUp } = await import("../../../doctor/doctor.js");
      const checkup = await withWorkspace(command, (workspace) => checkUp(workspace, { skills }));
      await show(command, checkup, () => describeCheckup(checkup, all || skills.length > 0));
      if (checkup.summary.some(({ severity }) => strict || severity !== "suggestion")) process.exitCode = 1;
    });

  program
    .command("eval [file...]")
    .summary("measure routing on labelled requests")
    .description("measure routing on {query, expected} lines, or on the skills' own trigger tests")
    .option("--skill <name>", "the skill that the trigger tests are for")
    .option("-k <count>", "the most skills to choose", wholeNumber(1, 50))
    .option("--min-hit <rate>", "exit 1 if Hit@1 is lower, such as 0.9 or 90%", rate)
    .option("--min-recall <rate>", "exit 1 if recall is lower", rate)
    .option("--max-false-loads <rate>", "exit 1 if false loads are more frequent", rate)
    .option("--strict", "exit 1 on any miss")
    .action(evaluate);
}

async function evaluate(
  files: string[],
  { skill, k, ...thresholds }: Thresholds & { skill?: string; k?: number },
  command: Command,
): Promise<void> {
  const { requestsInFile } = await import("../../../doctor/eval/labelled-requests.js");
  const { evaluateRouting } = await import("../../../doctor/eval/evaluate-routing.js");
  const evaluation = await withWorkspace(command, async (workspace) => {
    const snapshot = await workspace.catalog.current();
    const requests = files.length > 0 ? files.flatMap((file) => requestsInFile(snapshot, file, skill)) : undefined;
    return evaluateRouting(workspace, { requests, skill, k });
  });
  await show(command, evaluation, describeEvaluation);
  const faults = [...evaluation.problems, ...shortfalls(evaluation, thresholds)];
  for (const fault of faults) warn(fault);
  if (faults.length > 0) process.exitCode = 1;
}

function rate(typed: string): number {
  const [, digits, percent] = /^(\d*\.?\d+)\s*(%?)$/.exec(typed.trim()) ?? [];
  const value = Number(digits) / (percent ? 100 : 1);
  if (value <= 1) return value;
  throw new InvalidArgumentError("It must be a rate such as 0.9 or 90%.");
}
