import { RepertoireError } from "../base/errors.js";
import { recordKey } from "../library/names.js";
import { readSkillFiles } from "../library/skill-files.js";
import { readVersion, storeFiles } from "../library/versions.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Comparison } from "./gate/comparison.js";
import { type NamedFiles, readSkillFolder } from "./propose.js";
import { openExperiment, runGate } from "./trials/experiment.js";
import { openTrials, type TrialOptions } from "./trials/session.js";

export interface CompareFoldersOptions extends TrialOptions {
  /** Default: the skill's recorded tasks, or else its evals. */
  readonly tasks?: readonly string[];
}

/**
 * The gate by itself, for a person's own edit. Each side is a folder, a skill's name or a stored version;
 * the old may also be `none`. It changes no skill.
 */
export async function compareFolders(
  workspace: Workspace,
  older: string,
  newer: string,
  options: CompareFoldersOptions = {},
): Promise<Comparison> {
  const maxRollouts = options.maxRollouts ?? workspace.settings.maxRollouts;
  const session = await openTrials(workspace, { ...options, budget: options.budget ?? maxRollouts });
  if (!session)
    throw new RepertoireError("invalid", "Comparing needs an evaluator. Name one with --evaluator or --agent.");
  const store = await workspace.store();
  const [old, next] = [
    older === "none" ? undefined : await resolveSide(workspace, older),
    await resolveSide(workspace, newer),
  ];
  const name = (old ?? next).name;
  const key = recordKey(await workspace.catalog.current(), name);

  const parent = old ? await storeFiles(store, key, old.files) : null;
  const versions = { key, parent, candidate: await storeFiles(store, key, next.files), repeatable: true };
  const sources = { before: old?.files ?? [], after: next.files, given: options.tasks };
  const experiment = await openExperiment(workspace, session, { ...versions, ...sources });
  if (experiment) return runGate(experiment, workspace.settings.gateAlpha);
  const remedy = session.runner.needsCases
    ? "Add evals/evals.json, or pass --checker"
    : "Pass --tasks FILE, with {task} lines";
  throw new RepertoireError("invalid", `There are no tasks to compare ${name} on. ${remedy}.`);
}

async function resolveSide(workspace: Workspace, side: string): Promise<NamedFiles> {
  const folder = readSkillFolder(workspace, side);
  if (folder) return folder;
  const profile = (await workspace.catalog.current()).find(side);
  if (profile) return { name: profile.name, files: readSkillFiles(profile.path, workspace.settings) };
  const store = await workspace.store();
  const stored = await store.selectFrom("versions").select("skill").where("version", "=", side).executeTakeFirst();
  if (!stored) throw new RepertoireError("invalid", `"${side}" is no folder, skill or stored version.`);
  return { name: stored.skill, files: await readVersion(store, side) };
}
