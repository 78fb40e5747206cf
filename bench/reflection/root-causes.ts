// Scores a language model's diagnoses against AgentRx's labels. Each question is written to NAME.md in the
// folder of answers, and its answer is read from NAME.out: run it again until no question is left.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { batchesOf } from "../../src/base/collections.js";
import { readTextIfPresent, writeAtomically } from "../../src/base/files.js";
import { contentHash } from "../../src/base/hash.js";
import { modelRepairs } from "../../src/evolve/generate/model/diagnose.js";
import { readTarget } from "../../src/evolve/generate/target.js";
import { observe } from "../../src/evolve/observe/experience.js";
import { findDiagnoses } from "../../src/evolve/reflect/diagnoses.js";
import { Unanswered, unlessWaiting } from "../../src/models/advisor.js";
import { jsonIn } from "../../src/models/ask.js";
import { printTable } from "../support/measure.js";
import { libraryWith, skillText } from "./support.js";

interface Run {
  readonly task_id: number;
  readonly reward: number;
  readonly traj: readonly { content: string }[];
}

interface Label {
  readonly trajectory_id: number;
  readonly failures: readonly { failure_id: number; step_reason: string; category_reason: string }[];
  readonly root_cause: { failure_id: number; reason_for_root_cause: string };
}

/** As many failures as reflection shows a model at once. */
const FAILURES_AT_ONCE = 8;

const JUDGE = `Each line below has a reviewer's account of why an AI agent failed a task, and a diagnosis.
Say whether the diagnosis names the same mistake as the reviewer: the same wrong action, statement or omission, in any words. It does not if it names another mistake, or is so general that it would fit most failures.
Answer with one JSON object that maps each id to true or false, and nothing else.`;

export async function rootCauses(folder: string, answers: string): Promise<void> {
  const read = (name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const [runs, labels]: [Run[], Label[]] = [read("trajectories.json"), read("labels.json")];
  const ask = async (name: string, prompt: string): Promise<string> => {
    const answer = readTextIfPresent(join(answers, `${name}.out`));
    if (answer !== undefined) return answer;
    writeAtomically(join(answers, `${name}.md`), prompt);
    console.log(`Waiting for ${join(answers, name)}.out`);
    throw new Unanswered();
  };

  const explanations: string[] = [];
  for (const [batch, some] of [...batchesOf(runs, FAILURES_AT_ONCE)].entries()) {
    let tries = 0;
    const asked = diagnose(some, (prompt) => ask(`diagnosis-${batch + 1}-${++tries}`, prompt));
    explanations.push(...((await unlessWaiting(asked)) ?? []));
  }
  if (explanations.length < runs.length) return;

  // The judge also gets each diagnosis beside another run's label, which shows how often it agrees by chance.
  const pairsAt = (shift: number) =>
    explanations.map((diagnosis, index) => ({
      id: contentHash(`${shift} ${index}`).slice(0, 6),
      reviewer: accountOf(labels.find((one) => one.trajectory_id === runs[(index + shift) % runs.length]!.task_id)!),
      diagnosis,
    }));
  const sets = { "its own label": pairsAt(0), "another run's label": pairsAt(Math.floor(runs.length / 2)) };
  const lines = Object.values(sets).flatMap((pairs) => pairs.map((pair) => JSON.stringify(pair)));
  const reply = await unlessWaiting(ask("judge", `${JUDGE}\n\n${lines.sort().join("\n")}`));
  if (reply === undefined) return;
  const verdicts = jsonIn(reply) as Record<string, boolean>;
  printTable(
    "Root causes, with a model",
    ["diagnosis beside", "same mistake", "runs"],
    Object.entries(sets).map(([name, pairs]) => [name, pairs.filter(({ id }) => verdicts[id]).length, pairs.length]),
  );
}

/** The explanation that reflection keeps for each run. It gets the conversation and the reward, and no reference solution. */
async function diagnose(runs: readonly Run[], ask: (prompt: string) => Promise<string>): Promise<string[]> {
  const records = runs.map(({ task_id, traj, reward }) => ({ id: task_id, traj, reward, skills: ["policy"] }));
  const workspace = await libraryWith([skillText("policy", runs[0]!.traj[0]!.content)], records);
  try {
    const [key, experience] = [...(await observe(workspace)).bySkill][0]!;
    const target = (await readTarget(workspace, key))!;
    await modelRepairs({ workspace, ask, mayAsk: () => true }, target, experience, new Set());
    const diagnoses = await findDiagnoses(await workspace.store(), key);
    return records.map(({ id }) => diagnoses.find(({ tasks }) => tasks.includes(`record:${id}`))?.explanation ?? "");
  } finally {
    await workspace.close();
  }
}

function accountOf({ failures, root_cause }: Label): string {
  const failure = failures.find(({ failure_id }) => failure_id === root_cause.failure_id);
  return failure ? `${failure.step_reason} ${failure.category_reason}` : root_cause.reason_for_root_cause;
}
