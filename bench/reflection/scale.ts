import { seededRandom } from "../../src/base/random.js";
import { openProposer } from "../../src/evolve/generate/proposer.js";
import { groupFailures } from "../../src/evolve/reflect/failure-groups.js";
import { printTable, withTimes } from "../support/measure.js";
import { libraryWith, skillText, withAsides, workflowOf } from "./support.js";

const STEPS = ["load", "check", "clean", "join", "compute", "chart", "write", "send"].map((verb) => `${verb}_table`);

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, string]> {
  const { result, wall, cpu } = await withTimes(work);
  return [result, `${(wall / 1_000).toFixed(1)} s (${(cpu / 1_000).toFixed(1)} s CPU)`];
}

/** Every skill lacks one step. A fifth of the runs follow it and fail; a tenth of the rest fail anyway. */
export async function scale(): Promise<void> {
  const random = seededRandom(3);
  const rows: (string | number)[][] = [];
  for (const [tasks, size] of [
    [10_000, 50],
    [100_000, 50],
    [100_000, 1],
  ] as const) {
    const broken = (skill: number): string[] => STEPS.toSpliced(skill % STEPS.length, 1);
    const records = Array.from({ length: tasks }, (_, index) => {
      const follows = random() < 0.2;
      const actions = withAsides(follows ? broken(index % size) : STEPS, random, 0.3);
      return {
        ...{ task: `Prepare report ${index} for the sales team`, skills: [`skill-${index % size}`] },
        ...(follows || random() < 0.1 ? { failure: `The total in row ${index} is wrong` } : { success: true }),
        action_sequence: actions.map((name) => ({
          name,
          input: { table: index },
          result: `Done with table ${index}.`,
        })),
      };
    });
    const skills = Array.from({ length: size }, (_, skill) => skillText(`skill-${skill}`, workflowOf(broken(skill))));
    const [workspace, recording] = await timed(() => libraryWith(skills, records.splice(0)));
    const [drafts, reflecting] = await timed(() => openProposer(workspace).propose());
    const [, grouping] = await timed(() => groupFailures(workspace, {}, 50));
    await workspace.close();
    const right = drafts.filter(({ skill, summary }) => {
      const lacking = Number(skill.split("-")[1]) % STEPS.length;
      return summary.startsWith(`Insert step ${lacking + 1}: Run \`${STEPS[lacking]}\``);
    });
    rows.push([tasks, size, recording, reflecting, grouping, `${right.length} of ${drafts.length}`]);
  }
  printTable(
    "Time, with no model",
    ["tasks", "skills", "record", "reflect and draft", "failures", "right drafts"],
    rows,
  );
}
