import { type Command, Option } from "commander";
import { RepertoireError } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import { counted, figure, quoted } from "../../../base/text.js";
import { perform } from "../../../operations/operation.js";
import { teaching } from "../../../operations/teaching.js";
import type { Mark } from "../../../records/marks.js";
import type { Taught } from "../../../teach/answers.js";
import type { Questions } from "../../../teach/questions.js";
import type { TeachResult } from "../../../teach/teach.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { commandsFor, type Typed } from "../derive.js";
import { isJson, show, withWorkspace } from "../program.js";
import { day, table } from "../table.js";
import { isYes, prompt, warn } from "../terminal.js";

const { takeExamples } = lazyImport(() => import("../../../teach/answers.js"));

type TypedTeach = Typed<typeof teaching.teach>;

export const teachingCommands = commandsFor(teaching, {
  mark: { report: (mark) => `${quoted(mark.query)} and close requests now load ${describeMark(mark)}.` },
  marks: { report: ({ marks }) => describeMarks(marks) },
  unmark: { report: ({ query }) => `Removed the mark on ${quoted(query)}.` },
  teach: {
    extend: (command) =>
      command
        .option("--questions", "print the questions, for an agent that is present to answer")
        .addOption(
          new Option("--from <file>", "take JSON Lines of {skill, requests, near} (- for stdin)").conflicts(
            "questions",
          ),
        ),
    action: (typed, command) => withWorkspace(command, (workspace) => runTeach(workspace, typed, command)),
  },
});

function describeMark({ expected, not }: Mark): string {
  if (expected.length > 0) return expected.join(", ");
  return not.length > 0 ? `anything but ${not.join(", ")}` : "nothing";
}

async function describeMarks(marks: readonly Mark[]): Promise<string> {
  if (marks.length === 0) return 'No marks. `repertoire mark "a request" SKILL` makes one.';
  return table(
    marks.map((mark) => ({ id: mark.id, made: day(mark.at), loads: describeMark(mark), request: mark.query })),
  );
}

async function runTeach(workspace: Workspace, typed: TypedTeach, command: Command): Promise<void> {
  if (typed.questions) {
    return show(command, await perform(workspace, teaching["teach/questions"], typed), describeQuestions);
  }
  if (typed.from !== undefined && typed.skills?.length) {
    throw new RepertoireError("invalid", "With --from, the file names the skills.");
  }
  // Records that are read here keep their file and line, for error messages.
  const result = await (typed.from === undefined
    ? estimateAndTeach(workspace, typed, !isJson(command) && process.stdin.isTTY)
    : takeExamples(workspace, readJsonRecords(String(typed.from))));
  for (const problem of result.problems) warn(problem);
  if (result.problems.length > 0) process.exitCode = 1;
  await show(command, result, describeTaught);
}

async function estimateAndTeach(workspace: Workspace, typed: TypedTeach, mayAsk: boolean): Promise<TeachResult> {
  const planned = await perform(workspace, teaching.teach, { ...typed, yes: false });
  const { skills, calls, tokens, with: teacher } = planned.estimate;
  if (skills === 0) return planned;
  warn(
    `${teacher} will be asked about ${counted(skills, "skill")}, in ${counted(calls, "call")}: about ${figure(tokens)} tokens, with a cap of ${figure(typed.budget!)}.`,
  );
  if (typed.yes || (mayAsk && isYes(await prompt("Go on? [y/N] ", typed.signal)))) {
    return perform(workspace, teaching.teach, { ...typed, yes: true });
  }
  typed.signal?.throwIfAborted();
  return { ...planned, problems: [`Nothing was asked.${mayAsk ? "" : " Add --yes to go on."}`] };
}

const describeLeft = (left: number): string =>
  left > 0 ? `\nThe budget leaves out ${counted(left, "skill")}. Run it again afterwards, or raise --budget.` : "";

function describeTaught({ taught, problems, left = 0 }: Taught & { left?: number }): string {
  if (taught.length + problems.length + left === 0) return "Those skills are taught already. --again asks anew.";
  const sum = (kind: "requests" | "near"): number => taught.reduce((all, each) => all + each[kind], 0);
  const what = `${counted(sum("requests"), "example request")} and ${counted(sum("near"), "near one")}`;
  const done =
    taught.length > 0
      ? `Taught ${counted(taught.length, "skill")} with ${what}. \`repertoire eval --examples\` tests them.`
      : "No skill was taught.";
  return done + describeLeft(left);
}

function describeQuestions({ questions, left }: Questions): string {
  if (questions.length === 0) return describeTaught({ taught: [], problems: [], left });
  warn(`Write all answers to one file, and run \`repertoire teach --from FILE\`.${describeLeft(left)}`);
  return questions.map(({ prompt }, at) => `# Question ${at + 1} of ${questions.length}\n\n${prompt}`).join("\n\n");
}
