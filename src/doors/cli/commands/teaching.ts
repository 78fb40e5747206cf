import { type Command, Option } from "commander";
import { invalid } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import { sentences } from "../../../base/messages/catalogue.js";
import type { Text } from "../../../base/messages/message.js";
import { teaching } from "../../../operations/teaching.js";
import type { Mark } from "../../../records/marks.js";
import type { Taught } from "../../../teach/answers.js";
import type { Questions } from "../../../teach/questions.js";
import type { TeachResult } from "../../../teach/teach.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { confirms, mayAsk } from "../confirm.js";
import { commandsFor, type Typed } from "../derive.js";
import { lines, say } from "../language.js";
import { perform } from "../perform.js";
import { show, withWorkspace } from "../program.js";
import { messages as spending } from "../spending-messages.js";
import { day, table } from "../table.js";
import { warn } from "../terminal.js";
import { messages } from "./teaching-messages.js";

const { takeExamples } = lazyImport(() => import("../../../teach/answers.js"));

type TypedTeach = Typed<typeof teaching.teach>;

export const teachingCommands = commandsFor(teaching, {
  mark: { report: (mark) => messages.marked({ request: mark.query, skills: describeMark(mark) }) },
  marks: { report: ({ marks }) => describeMarks(marks) },
  unmark: { report: ({ query }) => messages.unmarked({ request: query }) },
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

function describeMark({ expected, not }: Mark): Text {
  if (expected.length > 0) return expected.join(", ");
  return not.length > 0 ? messages.anythingBut({ skills: not }) : messages.nothing();
}

async function describeMarks(marks: readonly Mark[]): Promise<Text> {
  if (marks.length === 0) return messages.noMarks();
  return table(
    marks.map((mark) => ({ id: mark.id, made: day(mark.at), loads: describeMark(mark), request: mark.query })),
  );
}

async function runTeach(workspace: Workspace, typed: TypedTeach, command: Command): Promise<void> {
  if (typed.questions) {
    return show(command, await perform(workspace, teaching["teach/questions"], typed), describeQuestions);
  }
  if (typed.from !== undefined && typed.skills?.length) {
    throw invalid(messages.skillsWithFrom());
  }
  // Records that are read here keep their file and line, for error messages.
  const result = await (typed.from === undefined
    ? estimateAndTeach(workspace, typed, command)
    : takeExamples(workspace, readJsonRecords(String(typed.from))));
  for (const problem of result.problems) warn(problem);
  if (result.problems.length > 0) process.exitCode = 1;
  await show(command, result, describeTaught);
}

async function estimateAndTeach(workspace: Workspace, typed: TypedTeach, command: Command): Promise<TeachResult> {
  const planned = await perform(workspace, teaching.teach, { ...typed, yes: false });
  const { skills, calls, tokens, with: teacher } = planned.estimate;
  if (skills === 0) return planned;
  warn(messages.estimate({ teacher, skills, calls, tokens, limit: typed.budget! }));
  if (typed.yes || (await confirms(command, typed.signal))) {
    return perform(workspace, teaching.teach, { ...typed, yes: true });
  }
  return { ...planned, problems: [say(sentences(messages.nothingAsked(), !mayAsk(command) && spending.addYes()))] };
}

const describeLeft = (left: number): Text | false => left > 0 && messages.leftOut({ count: left });

function describeTaught({ taught, problems, left = 0 }: Taught & { left?: number }): Text {
  if (taught.length + problems.length + left === 0) return messages.taughtAlready();
  const sum = (kind: "requests" | "near"): number => taught.reduce((all, each) => all + each[kind], 0);
  const done =
    taught.length > 0
      ? messages.taught({ skills: taught.length, requests: sum("requests"), near: sum("near") })
      : messages.noneTaught();
  return lines(done, describeLeft(left));
}

function describeQuestions({ questions, left }: Questions): Text {
  if (questions.length === 0) return describeTaught({ taught: [], problems: [], left });
  warn(lines(messages.writeAnswers(), describeLeft(left)));
  return questions.map(({ prompt }, at) => `# Question ${at + 1} of ${questions.length}\n\n${prompt}`).join("\n\n");
}
