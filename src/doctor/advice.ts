import { groupBy } from "../base/collections.js";
import type { Text } from "../base/messages/message.js";
import type { Snapshot } from "../library/catalog.js";
import { installerOf } from "../library/provenance.js";
import { modelStatus } from "../models/embedding-model.js";
import { type Uses, usesBySkill } from "../records/usage.js";
import { skillsToTeach } from "../teach/questions.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Finding } from "./check.js";
import { libraryChecks } from "./library-checks.js";
import { messages } from "./messages.js";
import { skillChecks } from "./skill-checks.js";

const SHOWN = 5;
const LEAST_GAIN = 3;
const ERROR_GAIN = 100;
/** An update would undo an edit to a skill that another installer owns. */
const OTHERS_SHARE = 0.25;
/** A smaller library routes well enough as it is. */
const MANY_SKILLS = 10;

interface Weighed {
  readonly finding: Finding;
  readonly gain: number;
}

/** Errors, and then each check's weightiest finding. A finding weighs more the more its skill is used. */
export async function adviceFrom(
  workspace: Workspace,
  snapshot: Snapshot,
  findings: readonly Finding[],
  wholeLibrary: boolean,
): Promise<Finding[]> {
  // A database that cannot be read is among the findings.
  const loads = await workspace
    .store()
    .then((store) => usesBySkill(store, "loads"))
    .catch(() => new Map<string, Uses>());
  const gains = new Map([...libraryChecks, ...skillChecks].map(({ id, gain }) => [id, gain]));
  const weigh = (finding: Finding): Weighed => {
    const gain = finding.severity === "error" ? ERROR_GAIN : gains.get(finding.check)!;
    const profile = gain > 0 && finding.skill && snapshot.find(finding.skill);
    if (!profile) return { finding, gain };
    const needsEdit = skillChecks.some(({ id }) => id === finding.check);
    const share = needsEdit && installerOf(workspace, profile) ? OTHERS_SHARE : 1;
    return { finding, gain: gain * share * Math.log2(2 + (loads.get(profile.key)?.count ?? 0)) };
  };
  const steps = wholeLibrary && snapshot.size >= MANY_SKILLS ? await setUpSteps(workspace).catch(() => []) : [];
  const ranked = [...findings.map(weigh), ...steps]
    .filter(({ gain }) => gain >= LEAST_GAIN)
    .sort((one, other) => other.gain - one.gain)
    .map(({ finding }) => finding);
  const byCheck = groupBy(ranked, ({ check }) => check);
  return ranked
    .filter((finding) => finding.severity === "error" || byCheck.get(finding.check)![0] === finding)
    .slice(0, SHOWN);
}

/** These help all skills at once. They are no faults, and so are not among the findings that can fail a build. */
async function setUpSteps(workspace: Workspace): Promise<Weighed[]> {
  const steps: Weighed[] = [];
  const add = (check: string, gain: number, message: Text): void =>
    void steps.push({ finding: { check, severity: "suggestion", message }, gain });
  const { kind, ready, lacksRuntime } = modelStatus(workspace);
  if (kind === "hub" && !ready && !lacksRuntime) {
    add("no-embedder", 30, messages.noEmbedder());
  }
  const { length } = await skillsToTeach(workspace);
  if (length >= MANY_SKILLS) {
    add("untaught", 25, messages.untaught({ count: length }));
  }
  return steps;
}
