import { z } from "zod";
import { findProposals } from "../../evolve/register/proposals.js";
import { findChanges, versionIn } from "../../library/changes.js";
import { readSkill } from "../../library/read-skill.js";
import { versionStatistics } from "../../outcomes/statistics.js";
import { outlineSkill } from "../../skill/outline.js";
import type { Step } from "../../skill/skill.js";
import { defineOperation } from "../operation.js";
import { skillRows } from "./skill-rows.js";

const CHANGES_SHOWN = 20;
const DETAIL_CHARACTERS = 400;

export const skillDetail = defineOperation({
  name: "skills/detail",
  summary: "Show one skill's workflow, dependencies, problems, versions and changes.",
  role: "agent",
  input: z.object({ skill: z.string().max(500).describe("The skill's name.") }),
  async run(workspace, { skill }) {
    const store = await workspace.store();
    const snapshot = await workspace.catalog.current();
    const profile = snapshot.get(skill);
    const { key, path, tokens, triggers, synonyms, dependencies } = profile;
    const { text, body, warnings } = readSkill(profile);
    const tools = [...profile.tools, ...dependencies.filter((name) => !snapshot.find(name))];
    const standing = await findProposals(store, { skill: key, status: ["probation", "registered"] });
    const versions = await versionStatistics(store, key);
    // Finding the version reads the whole folder, which may be too large ever to have had one.
    const tracked = standing.length > 0 || versions.some(({ version }) => version);
    const version = (tracked && versionIn(path, workspace.settings)) || undefined;
    const undone =
      standing.find(({ status }) => status === "probation") ?? standing.find(({ candidate }) => candidate === version);
    const dependents = snapshot
      .all()
      .filter((other) => other.dependencies.some((name) => snapshot.find(name) === profile));
    return {
      ...(await skillRows(workspace)).get(profile.name)!,
      ...{ path, text, tokens, triggers, synonyms, tools, version, versions },
      problems: warnings,
      steps: outlineSkill(body, tools).steps.map(shownStep),
      needs: [...new Set(dependencies.flatMap((name) => snapshot.find(name)?.name ?? []))],
      neededBy: dependents.map(({ name }) => name),
      changes: await findChanges(store, { skill: key, limit: CHANGES_SHOWN }),
      /** The proposal that a rollback would undo now. */
      rollbackUndoes: undone?.id ?? null,
    };
  },
});

/** The start of a step's text, without the title that it repeats. */
function shownStep({ number, title, text, tools, scripts, references }: Step) {
  const plain = text.replaceAll("**", "").replace(/^#+ */, "");
  const rest = plain.startsWith(title) ? plain.slice(title.length).replace(/^[\s.:：。—–-]+/, "") : plain;
  const detail = rest.length > DETAIL_CHARACTERS ? `${rest.slice(0, DETAIL_CHARACTERS).trimEnd()} …` : rest;
  return { number, title, detail, tools, scripts, references };
}
