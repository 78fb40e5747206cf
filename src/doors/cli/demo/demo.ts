import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { failed } from "../../../base/errors.js";
import type { Text } from "../../../base/messages/message.js";
import { packagePath } from "../../../base/package-files.js";
import { evolve } from "../../../evolve/evolve.js";
import { groupFailures } from "../../../evolve/reflect/failure-groups.js";
import { differenceOf, unifiedDiff } from "../../../evolve/register/difference.js";
import type { Proposal } from "../../../evolve/register/proposals.js";
import { open } from "../../../operations/open.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { term } from "../terms.js";
import { messages } from "./messages.js";
import { attemptTask, TASKS } from "./scripted-agent.js";

const SKILL = "user-feedback-analysis";
const EARLY_TASKS = 3;

export interface Score {
  readonly passed: number;
  readonly of: number;
}

export interface Demo {
  readonly skill: string;
  readonly languageModel: false;
  /** With the step missing, and after the patch. */
  readonly before: Score;
  readonly after: Score;
  readonly proposal: Proposal;
  readonly diff: string;
  readonly rollouts: number;
  /** The scratch folder, if it was kept. */
  readonly folder: string | null;
}

export interface DemoOptions {
  readonly keep?: boolean;
  /** Receives the narration as it goes. */
  readonly tell: (text: Text) => void;
}

/** Breaks an example skill in a scratch folder, and lets the real pipeline repair it. It reads none of the user's settings. */
export async function runDemo({ keep = false, tell }: DemoOptions): Promise<Demo> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "repertoire-demo-")));
  cpSync(packagePath("examples", "skills", SKILL), join(folder, "skills", SKILL), { recursive: true });
  const workspace = open({
    skills: [join(folder, "skills")],
    home: join(folder, "home"),
    cwd: folder,
    actor: "demo",
    variables: { HOME: folder, USERPROFILE: folder, REPERTOIRE_EMBEDDER: "none" },
  });
  try {
    return { ...(await breakAndRepair(workspace, tell)), folder: keep ? folder : null };
  } finally {
    await workspace.close();
    if (!keep) rmSync(folder, { recursive: true, force: true });
  }
}

async function breakAndRepair(workspace: Workspace, tell: DemoOptions["tell"]): Promise<Omit<Demo, "folder">> {
  const skillDir = join(workspace.cwd, "skills", SKILL);
  const tasks = Object.keys(TASKS);
  const score = ({ passed, of }: Score): Text => messages.score({ passed, total: of });
  tell(messages.opening());

  tell(
    messages.observe({ skill: SKILL, score: score(await runTasks(workspace, skillDir, tasks.slice(0, EARLY_TASKS))) }),
  );
  dropSentimentStep(join(skillDir, "SKILL.md"));
  workspace.catalog.invalidate();
  const before = await runTasks(workspace, skillDir, tasks);
  const [group] = (await groupFailures(workspace, {}, 1)).groups;
  tell(messages.broken({ score: score(before), failure: group?.examples[0]?.failure }));
  tell(messages.reflect({ cause: term(group?.cause ?? "unknown"), summary: group?.summary }));

  const { proposals, rollouts } = await evolve(workspace, {
    apply: true,
    evaluator: async ({ task, skillDir, workDir }) =>
      skillDir !== null && !(await attemptTask(task, skillDir, workDir)).failure,
  });
  const proposal = proposals.at(-1);
  if (!proposal?.registered)
    throw failed(messages.notRepaired({ reason: proposal?.reason ?? messages.nothingProposed() }));
  const diff = unifiedDiff(await differenceOf(await workspace.store(), proposal));
  tell(messages.generate({ diff: diff.trimEnd().replace(/^/gm, "   ") }));
  tell(messages.verify({ rollouts, verdict: term(proposal.verdict), reason: proposal.reason }));

  const after = await runTasks(workspace, skillDir, tasks);
  tell(messages.register({ version: proposal.candidate, score: score(after) }));
  return { skill: SKILL, languageModel: false, before, after, proposal, diff, rollouts };
}

/** Does the tasks with the skill as it stands, and records them. */
async function runTasks(workspace: Workspace, skillDir: string, tasks: readonly string[]): Promise<Score> {
  const attempts = await Promise.all(
    tasks.map(async (task) => ({
      task,
      ...(await attemptTask(task, skillDir, mkdtempSync(join(workspace.cwd, "task-")))),
    })),
  );
  const recorded = await workspace.record(
    attempts.map((attempt) => ({
      ...attempt,
      skills: [{ skill: SKILL }],
      outcome: attempt.failure ? "failure" : "success",
      source: "demo",
    })),
  );
  return { passed: recorded.filter(({ outcome }) => outcome === "success").length, of: tasks.length };
}

function dropSentimentStep(file: string): void {
  let number = 0;
  const text = readFileSync(file, "utf8").replace(/^\d+\. .*scripts\/sentiment.*\r?\n/m, "");
  writeFileSync(
    file,
    text.replace(/^\d+(?=\. )/gm, () => String(++number)),
  );
}
