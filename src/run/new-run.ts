import { newId } from "../base/hash.js";
import { redactWithin } from "../base/redact.js";
import { atomically, type Store } from "../base/store/store.js";
import type { Skill, Snapshot } from "../library/catalog.js";
import type { SkillFile } from "../library/skill-files.js";
import { storeFiles, versionOf } from "../library/versions.js";
import { withPaths } from "../load/context/paths-in-text.js";
import { outlineSkill } from "../skill/outline.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Run } from "./run.js";
import { insertRun } from "./stored-runs.js";

export interface RunOptions {
  /** What the user asked for. The recorded outcome is about this. */
  readonly task?: string;
  /** The conversation that the run belongs to. */
  readonly session?: string;
  /** The agent's tools. A step that names one of them opens it. */
  readonly tools?: readonly string[];
}

/** A run at its first step, pinned to the version that `files` are. It is not stored yet. */
export function newRun(
  workspace: Workspace,
  snapshot: Snapshot,
  skill: Skill,
  files: readonly SkillFile[],
  options: RunOptions,
): Run {
  const needed = skill.fields.dependencies.filter((name) => !snapshot.find(name));
  // A right such as `Bash(git:*)` is for the tool Bash.
  const tools = [...new Set([...skill.fields.tools, ...needed].map((tool) => tool.replace(/\(.*/s, "").trim()))];
  const paths = files.map(({ path }) => path);
  const { steps } = outlineSkill(skill.body, [...new Set([...(options.tools ?? []), ...tools])], paths);
  const planned = steps.map(({ start, end, numeral, ...step }) => ({
    ...step,
    title: withPaths(step.title, skill, workspace),
    text: withPaths(step.text, skill, workspace),
  }));
  const now = Date.now();
  return {
    id: newId(),
    skill: skill.profile.key,
    name: skill.profile.name,
    version: versionOf(files),
    task: redactWithin(options.task?.trim() ?? "", workspace.settings.maxNoteCharacters),
    session: options.session,
    project: workspace.project,
    actor: workspace.actor,
    status: "active",
    plan: { steps: planned, tools },
    step: 1,
    notes: [],
    revision: 0,
    startedAt: now,
    updatedAt: now,
  };
}

/** Stores a new run together with the files that it is pinned to. */
export function keepRun(store: Store, run: Run, files: readonly SkillFile[]): Promise<void> {
  return atomically(store, async (transaction) => {
    await storeFiles(transaction, run.skill, files);
    await insertRun(transaction, run);
  });
}
