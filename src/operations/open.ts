import { servingProbation } from "../evolve/register/serve-probation.js";
import { readSplits } from "../library/serving.js";
import { sharesLibrary } from "../library/team/membership.js";
import { linkToTeam } from "../team/link.js";
import { keepTaught } from "../workspace/keep-taught.js";
import { type Learner, openWorkspace, type WorkspaceOptions } from "../workspace/open-workspace.js";
import type { Workspace } from "../workspace/workspace.js";

/** These run after tasks are recorded. Each imports its code when first called, so that routing does not load it. */
const learners: readonly Learner[] = [
  async (workspace, tasks) => {
    // A shared library learns from all servers' tasks, in batches.
    if (sharesLibrary(workspace)) return;
    await (await import("../workspace/learn-routing.js")).learnRouting(workspace, tasks);
  },
  async (workspace, tasks) => (await import("../evolve/observe/corrections.js")).learnFromCorrections(workspace, tasks),
  async (workspace, tasks) => {
    if (readSplits(workspace.home).length === 0) return;
    const used = new Set(tasks.flatMap(({ skills }) => skills.map(({ skill }) => skill)));
    await (await import("../evolve/register/probation.js")).reviewProbations(workspace, used);
  },
];

async function upkeep(workspace: Workspace): Promise<void> {
  await (await import("../upkeep/forget/retention.js")).applyRetention(workspace);
  (await import("../upkeep/sweep.js")).sweepHome(workspace.home);
}

/** The workspace as every door opens it. */
export function open(options: WorkspaceOptions = {}): Workspace {
  return servingProbation(keepTaught(openWorkspace(options, learners, upkeep, linkToTeam)));
}
