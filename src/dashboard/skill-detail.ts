import { skillChecks } from "../doctor/skill-checks.js";
import { findProposals } from "../evolve/register/proposals.js";
import { skillState } from "../evolve/register/state.js";
import { findChanges } from "../library/change-log.js";
import { finishChanges } from "../library/changes.js";
import { readSkill } from "../library/read-skill.js";
import { showSkill } from "../library/show-skill.js";
import { versionIn } from "../library/versions.js";
import { skillStatistics, type Tally, versionStatistics } from "../records/statistics.js";
import type { PlannedStep } from "../run/run.js";
import { outlineSkill } from "../skill/outline.js";
import type { Workspace } from "../workspace/workspace.js";
import { librarySummary } from "./skill-rows.js";

const DETAIL_CHARACTERS = 400;

/** Everything on a skill's page. */
export async function skillDetail(workspace: Workspace, skill: string) {
  // Another server may just have changed it, and the page must show the text that its state names.
  await finishChanges(workspace);
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const profile = snapshot.get(skill);
  const { key, path, tokens, triggers, synonyms, dependencies } = profile;
  const state = await skillState(workspace, key);
  const { text, body, warnings } = readSkill(profile);
  const { steps } = await showSkill(workspace, skill);
  const tools = [...profile.tools, ...dependencies.filter((name) => !snapshot.find(name))];
  const applied = await findProposals(store, { skill: key, status: ["probation", "registered"] });
  const versions = await versionStatistics(store, key);
  const [all] = await skillStatistics(store, { skill: key });
  // Finding the version reads the whole folder, which may be too large ever to have had one.
  const tracked = applied.length > 0 || versions.some(({ version }) => version);
  const version = (tracked && versionIn(path, workspace.settings)) || undefined;
  const undone =
    applied.find(({ status }) => status === "probation") ?? applied.find(({ candidate }) => candidate === version);
  const dependents = snapshot
    .all()
    .filter((other) => other.dependencies.some((name) => snapshot.find(name) === profile));
  return {
    ...(await librarySummary(workspace)).rows.get(profile.name)!,
    state,
    path,
    text,
    tokens,
    triggers,
    synonyms,
    tools,
    version,
    versions,
    /** The tasks that routing gave it, but that were not seen to use it. Its numbers leave them out. */
    attributed: { tasks: all?.inferred ?? 0, failures: failuresIn(all ? [all] : []) - failuresIn(versions) },
    problems: warnings,
    /** Without a workflow, its one step is its whole text. */
    hasWorkflow: outlineSkill(body).form !== "whole",
    steps: steps.map(shownStep),
    needs: [...new Set(dependencies.flatMap((name) => snapshot.find(name)?.name ?? []))],
    neededBy: dependents.map(({ name }) => name),
    changes: await findChanges(store, { skill: key }),
    /** The proposal that a rollback would undo now. */
    rollbackUndoes: undone?.id ?? null,
    rollbackSummary: undone?.summary,
  };
}

const failuresIn = (tallies: readonly Tally[]): number =>
  tallies.reduce((sum, { failures, environmental }) => sum + failures + environmental, 0);

export async function checkSkill(workspace: Workspace, skill: string) {
  const snapshot = await workspace.catalog.current();
  const read = readSkill(snapshot.get(skill));
  const examined = { workspace, snapshot, skill: read, outline: outlineSkill(read.body, read.fields.tools) };
  // Looking for duplicates reads the whole library, and would hold up routing.
  return { findings: skillChecks.filter(({ id }) => id !== "near-duplicate").flatMap(({ run }) => run(examined)) };
}

/** The start of a step's text, without the title that it repeats. */
function shownStep({
  number,
  title,
  text,
  tools,
  scripts,
  references,
}: PlannedStep): Omit<PlannedStep, "text"> & { readonly detail: string } {
  const plain = text.replaceAll("**", "").replace(/^#+ */, "");
  const rest = plain.startsWith(title) ? plain.slice(title.length).replace(/^[\s.:：。—–-]+/, "") : plain;
  const detail = rest.length > DETAIL_CHARACTERS ? `${rest.slice(0, DETAIL_CHARACTERS).trimEnd()} …` : rest;
  return { number, title, detail, tools, scripts, references };
}
