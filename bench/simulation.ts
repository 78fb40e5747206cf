// Runs the same made-up tasks through three libraries. Routing, checks, gate, registering and cap are the real ones.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seededRandom } from "../src/base/random.js";
import type { EvaluatorFunction } from "../src/evolve/evaluators/evaluator.js";
import { evolve } from "../src/evolve/evolve.js";
import { findProposals } from "../src/evolve/register/proposals.js";
import { machineMadeSkills } from "../src/library/provenance.js";
import { writeSkillFiles } from "../src/library/skill-files.js";
import { readVersion, versionIn } from "../src/library/versions.js";
import { open } from "../src/operations/open.js";
import type { NewTask } from "../src/records/task.js";
import type { Workspace } from "../src/workspace/workspace.js";
import { plot, type Series } from "./simulation/plot.js";
import {
  chanceOfSuccess,
  type Failure,
  kindOf,
  kinds,
  nextTask,
  overEagerDraft,
  STARTING_SKILLS,
  skillText,
} from "./simulation/world.js";
import { mean, printTable } from "./support/measure.js";

type Policy = "gated" | "ungated" | "frozen";

const SEED = Number(process.argv[3] ?? 1);
const [TASKS, ROUND, DRAFTS_A_ROUND] = [5_000, 100, 12];
const COLOURS = { gated: "#0f766e", ungated: "#c2410c", frozen: "#71717a" };

const textIn = (folder: string): string => readFileSync(join(folder, "SKILL.md"), "utf8");

async function attempt(workspace: Workspace, task: string) {
  const [loaded] = (await workspace.router.route(task, { k: 1 })).skills;
  const text = loaded && textIn(loaded.path);
  return { loaded, text, chance: chanceOfSuccess(task, text) };
}

async function serveRound(workspace: Workspace, done: number, world: () => number) {
  const [records, failures]: [NewTask[], Failure[]] = [[], []];
  for (let number = done; number < done + ROUND; number++) {
    const [id, task] = [String(number), nextTask(world, number)];
    const { loaded, text, chance } = await attempt(workspace, task);
    const outcome = world() < chance ? "success" : "failure";
    records.push({ id, task, outcome, source: "simulation", skills: loaded ? [{ skill: loaded.name }] : [] });
    if (outcome === "success") continue;
    const isOwn = loaded && text?.includes(kindOf(task).name);
    const skill = isOwn
      ? { key: loaded.name, text: text!, version: versionIn(loaded.path, workspace.settings)! }
      : undefined;
    failures.push({ id, task, skill });
  }
  return { records, failures };
}

async function simulate(policy: Policy): Promise<{ series: Series; row: (string | number)[] }> {
  const folder = mkdtempSync(join(tmpdir(), "repertoire-simulation-"));
  const root = join(folder, "skills");
  for (const kind of kinds.slice(0, STARTING_SKILLS)) {
    mkdirSync(join(root, kind.name), { recursive: true });
    writeFileSync(join(root, kind.name, "SKILL.md"), skillText(kind.name, kind, ["- begin [helps]"]));
  }
  const workspace = open({
    skills: [root],
    home: join(folder, "home"),
    cwd: folder,
    variables: { HOME: folder },
    settings: { embedder: "none" },
  });
  const [world, urges, luck, probing] = [0, 1, 2, 3].map((stream) => seededRandom(4 * SEED + stream)) as [
    () => number,
    () => number,
    () => number,
    () => number,
  ];
  const probes = Array.from({ length: 500 }, (_, index) => nextTask(probing, TASKS + index));
  const evaluator: EvaluatorFunction = ({ task, skillDir }) =>
    luck() < chanceOfSuccess(task, skillDir ? textIn(skillDir) : undefined);

  const points: Series["points"][number][] = [];
  const outcomes: number[] = [];
  let [rollouts, mostMachineMade] = [0, 0];
  for (let done = 0; ; done += ROUND) {
    const chances: number[] = [];
    for (const task of probes) chances.push((await attempt(workspace, task)).chance);
    points.push({ tasks: done, success: 100 * mean(chances), skills: (await workspace.catalog.current()).size });
    if (done === TASKS) break;

    const { records, failures } = await serveRound(workspace, done, world);
    outcomes.push(...records.map(({ outcome }) => Number(outcome === "success")));
    const oneAKind = [...new Map(failures.map((failure) => [kindOf(failure.task), failure])).values()];
    const drafts = oneAKind.slice(0, DRAFTS_A_ROUND).map((failure) => overEagerDraft(failure, urges));
    if (policy === "ungated") {
      for (const { skill, files } of drafts) writeSkillFiles(join(root, skill), files);
      workspace.catalog.invalidate();
    } else if (policy === "gated") {
      await workspace.record(records);
      const proposer = { propose: async () => drafts.splice(0), rewrite: async () => undefined };
      rollouts += (await evolve(workspace, { evaluator, proposer, apply: true, seed: SEED, concurrency: 1 })).rollouts;
      mostMachineMade = Math.max(mostMachineMade, (await machineMadeSkills(workspace)).size);
    }
  }

  const skills = (await workspace.catalog.current()).all();
  const subjects = new Set(skills.map(({ description }) => kindOf(description)));
  const added = policy === "gated" ? mostMachineMade : skills.length - STARTING_SKILLS;
  const row = [
    policy,
    100 * mean(outcomes.slice(-1_000)),
    points.at(-1)!.success,
    added,
    skills.length - subjects.size,
    rollouts,
  ];
  if (policy === "gated") await reportDrafts(workspace);
  await workspace.close();
  rmSync(folder, { recursive: true, force: true });
  return { series: { name: policy, colour: COLOURS[policy], points }, row };
}

async function reportDrafts(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const worth = async (version: string | null): Promise<number> => {
    const text = version ? (await readVersion(store, version))[0]!.content.toString() : "";
    return text.split("[helps]").length - text.split("[harms]").length;
  };
  const rows = ["harms", "does nothing", "helps"].map((name) => ({ name, drafts: 0, free: 0, registered: 0 }));
  for (const { parent, candidate, tried, status, registered } of await findProposals(store)) {
    const row = rows[1 + Math.sign((await worth(candidate)) - (await worth(parent)))]!;
    row.drafts++;
    row.free += Number(status === "rejected" && !tried);
    row.registered += Number(registered);
  }
  printTable(
    "Drafts in the gated library",
    ["its text", "drafts", "refused with no trial", "registered"],
    rows.map(Object.values),
  );
}

const results = [await simulate("frozen"), await simulate("ungated"), await simulate("gated")];
printTable(
  `Simulation of ${TASKS} tasks, seed ${SEED}`,
  [
    "library",
    "success in the last 1,000, %",
    "chance of success at the end, %",
    "most machine-made skills",
    "duplicates",
    "trials",
  ],
  results.map(({ row }) => row),
);
if (process.argv[2]) writeFileSync(process.argv[2], plot(results.map(({ series }) => series)));
