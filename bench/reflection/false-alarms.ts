import { seededRandom } from "../../src/base/random.js";
import { openProposer } from "../../src/evolve/generate/proposer.js";
import { printTable } from "../support/measure.js";
import { libraryWith, skillText, withAsides, workflowOf } from "./support.js";

const SKILLS = 200;
const STEPS = ["load_input", "check_input", "transform", "write_output"];
const OUTAGES = ["Request timed out", "HTTP 503 from the API", "Rate limit exceeded", "接口超时", "Permission denied"];
const INVENTIONS = ["The agent made up a figure", "It called a tool that does not exist", "模型编造了数据"];

/** Sound skills that fail for reasons which no patch can cure: how many get a draft all the same? */
export async function falseAlarms(): Promise<void> {
  const random = seededRandom(2);
  const pick = (texts: readonly string[]): string => texts[Math.floor(random() * texts.length)]!;
  const failures: Record<string, () => [readonly string[], string]> = {
    "an outage cuts the run short": () => [STEPS.slice(0, 1 + Math.floor(random() * 3)), pick(OUTAGES)],
    "an outage takes out one step": () => [STEPS.toSpliced(1, 1), pick(OUTAGES)],
    "a hallucination takes a step's place": () => [STEPS.with(1, "magic_check"), pick(INVENTIONS)],
    "the same, with no telling message": () => [STEPS.with(1, "magic_check"), "The answer was wrong"],
    "chance alone": () => [STEPS, "The answer was wrong"],
  };
  const ids = Array.from({ length: SKILLS }, (_, index) => `skill-${index}`);
  const rows: string[][] = [];
  for (const [cause, fail] of Object.entries(failures)) {
    const row = [cause];
    for (const runs of [6, 40]) {
      const records = ids.flatMap((id) =>
        Array.from({ length: runs }, () => {
          const [actions, failure] = random() < 0.4 ? fail() : [STEPS];
          return {
            task: "Do the job",
            skills: [id],
            action_sequence: withAsides(actions, random, 0.3),
            success: !failure,
            failure,
          };
        }),
      );
      const workspace = await libraryWith(
        ids.map((id) => skillText(id, workflowOf(STEPS))),
        records,
      );
      row.push(`${new Set((await openProposer(workspace).propose()).map(({ skill }) => skill)).size} of ${SKILLS}`);
      await workspace.close();
    }
    rows.push(row);
  }
  printTable("Drafts for sound skills", ["why runs fail", "skills with a draft after 6 runs", "after 40 runs"], rows);
}
