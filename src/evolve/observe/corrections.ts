import { insertNew, type Store } from "../../base/store/store.js";
import { judgeEarlierTurns, turnsBefore } from "../../records/sessions.js";
import type { SkillUse, Task } from "../../records/task.js";
import type { Workspace } from "../../workspace/workspace.js";

const seenIn = ({ skills }: Task): SkillUse[] => skills.filter(({ inferred }) => !inferred);

/** Notes which skills each correction concerns, and proposes a change once one is repeated. */
export async function learnFromCorrections(workspace: Workspace, tasks: readonly Task[]): Promise<void> {
  const store = await workspace.store();
  const rows = [];
  for (const task of tasks.filter(({ correction }) => correction)) {
    const skills = await skillsInUse(store, task, workspace.settings.correctionReach);
    rows.push(...skills.map((skill) => ({ taskId: task.id, skill, at: task.at })));
  }
  await insertNew(store, "correction_skills", rows);
  if (rows.length > 0) {
    // Imported here, as most recorded tasks have no correction.
    const { proposeCorrections } = await import("../hints/corrections.js");
    const [skills, ids] = [rows.map(({ skill }) => skill), rows.map(({ taskId }) => taskId)];
    await proposeCorrections(workspace, new Set(skills), ids);
  }

  const judged = await judgeEarlierTurns(store, tasks);
  if (judged.length > 0) await workspace.record(judged);
}

/** A host loads a skill once and keeps it in the context, so the turns that follow name none. */
async function skillsInUse(store: Store, task: Task, reach: number): Promise<string[]> {
  const turns = seenIn(task).length > 0 ? [task] : await turnsBefore(store, task, reach);
  return (turns.map(seenIn).find((skills) => skills.length > 0) ?? []).map(({ skill }) => skill);
}
