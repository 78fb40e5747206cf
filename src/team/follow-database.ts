import { join } from "node:path";
import { readBytesIfPresent, writeAtomically } from "../base/files.js";
import { readStamp } from "../base/store/store.js";
import { publishProbation } from "../evolve/register/publish-probation.js";
import type { Membership } from "../library/team/membership.js";
import { updateMirror } from "../library/team/mirror.js";
import { sharedSkills } from "../library/team/shared-skills.js";
import { tailTasks } from "../records/tail.js";
import { tasksNumbered } from "../records/tasks.js";
import { teachingInNotebook } from "../workspace/keep-taught.js";
import { learnRouting, relearnRouting } from "../workspace/learn-routing.js";
import type { Workspace } from "../workspace/workspace.js";

/** Returns a function that polls the database once, and brings this home's skills, probations and feedback up to date. */
export function followDatabase(workspace: Workspace, mirror: Membership): () => Promise<void> {
  const learn = followFeedback(workspace, mirror);
  const serve = followSkills(workspace, mirror);
  return () => serve().then(learn);
}

function followSkills(workspace: Workspace, mirror: Membership): () => Promise<void> {
  let seen: string | undefined;
  return async () => {
    const store = await workspace.store();
    const stamp = await updateMirror(workspace, mirror, sharedSkills(store));
    const probations = await store
      .selectFrom("proposals")
      .select(["id", "probation"])
      .where("status", "=", "probation")
      .orderBy("id")
      .execute();
    const state = JSON.stringify([stamp, probations]);
    if (state === seen) return;
    workspace.catalog.invalidate();
    await publishProbation(workspace);
    seen = state;
  };
}

/** After learning, a server rests this many times as long, so that a stream of records leaves it time to route. */
const REST = 10;
const LONGEST_REST_MS = 5_000;

/** Passes the tasks that any server stored to this home's router. */
function followFeedback(workspace: Workspace, mirror: Membership): () => Promise<void> {
  const historyFile = join(mirror.folder, "history");
  let newTasks: (() => Promise<number[]>) | undefined;
  let waiting: number[] = [];
  let restUntil = 0;
  return async () => {
    const store = await workspace.store();
    // A person's mark does not wait for the rest to end.
    if ((await readStamp(store, "teaching")) !== teachingInNotebook(workspace.home)?.stamp)
      await learnRouting(workspace, []);
    if (performance.now() < restUntil) return;
    const isFirst = !newTasks;
    newTasks ??= await tailTasks(store);
    const history = await readStamp(store, "history");
    if (history !== readBytesIfPresent(historyFile)?.toString()) {
      await relearnRouting(workspace);
      writeAtomically(historyFile, history);
    }
    waiting = [...waiting, ...(await newTasks())].slice(-workspace.settings.feedbackTotal);
    if (!isFirst && waiting.length === 0) return;
    const started = performance.now();
    await learnRouting(workspace, await tasksNumbered(store, waiting));
    waiting = [];
    restUntil = performance.now() + Math.min((performance.now() - started) * REST, LONGEST_REST_MS);
  };
}
