import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { openProposer } from "../../src/evolve/generate/proposer.js";
import { groupFailures } from "../../src/evolve/reflect/failure-groups.js";
import { readRows } from "../support/data.js";
import { printTable } from "../support/measure.js";
import { libraryWith, skillText } from "./support.js";

interface Run {
  readonly task_id?: number;
  readonly task?: string;
  readonly reward: number;
  readonly traj?: readonly { role: string; content: string }[];
  readonly info?: { task: { actions: readonly { name: string }[] } };
}

interface Label {
  readonly failures: readonly { failure_id: number; failure_category: string }[];
  readonly root_cause: { failure_id: number };
}

/** Reflects on real agents' runs, with the domain's policy as the skill. */
export async function recordedRuns(folder: string): Promise<void> {
  const airline: Run[] = JSON.parse(
    gunzipSync(readFileSync(join(folder, "trajectories/tau-bench-airline-gpt-4o.json.gz"))).toString(),
  );
  const retail: Run[] = JSON.parse(readFileSync(join(folder, "root-causes/trajectories.json"), "utf8"));
  const tau2 = readRows<Run>(join(folder, "trajectories/tau2-airline.jsonl"));
  const policyOf = (runs: readonly Run[]): string => runs[0]!.traj![0]!.content;
  const whole = (): string => "policy";
  const byTask = (run: Run): string => `task-${run.task_id ?? run.task}`;
  printTable(
    "Recorded runs, with no model",
    [
      "runs",
      "failures",
      "explained by contrast",
      "environment",
      "hallucination",
      "unknown",
      "drafts",
      "lacked action is in the reference solution",
    ],
    [
      await reflectOn("tau-bench airline, one skill", airline, policyOf(airline), whole),
      await reflectOn("tau-bench airline, a skill a task", airline, policyOf(airline), byTask),
      await reflectOn("tau2 airline, one skill", tau2, policyOf(airline), whole),
      await reflectOn("AgentRx retail (failures only)", retail, policyOf(retail), whole),
    ],
  );

  const labels: Label[] = JSON.parse(readFileSync(join(folder, "root-causes/labels.json"), "utf8"));
  const categories = labels.map(
    ({ failures, root_cause }) =>
      failures.find(({ failure_id }) => failure_id === root_cause.failure_id)?.failure_category ?? "none",
  );
  const counted = [...new Set(categories)].map((name) => [name, categories.filter((other) => other === name).length]);
  printTable("What the retail failures were", ["AgentRx's label of the root cause", "runs"], counted);
}

async function reflectOn(
  name: string,
  runs: readonly Run[],
  policy: string,
  skillOf: (run: Run) => string,
): Promise<(string | number)[]> {
  const skills = [...new Set(runs.map(skillOf))].map((id) => skillText(id, policy));
  const workspace = await libraryWith(
    skills,
    runs.map((run, id) => ({ ...run, id, skills: [skillOf(run)] })),
  );
  const { groups, failures } = await groupFailures(workspace, {}, 1_000);
  const drafts = await openProposer(workspace).propose();
  await workspace.close();
  for (const { skill, summary } of drafts) console.log(`${name}, ${skill}: ${summary}`);

  const count = (...causes: string[]): number =>
    groups.reduce((sum, { cause, count }) => sum + (causes.includes(cause) ? count : 0), 0);
  const blamed = drafts.flatMap(({ summary, evidence, related }) => {
    const lacked = /lacked "([^"]+)"/.exec(summary)?.[1];
    const references = [evidence[0]!, ...related].flatMap((id) => runs[Number(id.split(":")[1])]!.info?.task ?? []);
    return lacked ? references.map(({ actions }) => actions.some((action) => action.name === lacked)) : [];
  });
  const agreement = blamed.length > 0 ? `${blamed.filter(Boolean).length} of ${blamed.length} failures` : "";
  return [
    name,
    failures,
    count("missing-step", "wrong-order"),
    count("environment"),
    count("hallucination"),
    count("unknown"),
    drafts.length,
    agreement,
  ];
}
