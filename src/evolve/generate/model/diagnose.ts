import { z } from "zod";
import { groupBy } from "../../../base/collections.js";
import { contentHash } from "../../../base/hash.js";
import { forModel } from "../../../base/messages/catalogue.js";
import { english } from "../../../base/messages/message.js";
import { askFor } from "../../../models/ask.js";
import { findTasks } from "../../../records/tasks.js";
import { PatchError } from "../../../skill/patch/edits.js";
import type { Patch } from "../../../skill/patch/patch.js";
import { patchSchema } from "../../../skill/patch/patch.js";
import type { Experience, Failure } from "../../observe/experience.js";
import { isPatchable } from "../../reflect/cause.js";
import { type Diagnosis, findDiagnoses, saveDiagnosis } from "../../reflect/diagnoses.js";
import { findProposals } from "../../register/proposals.js";
import type { Draft, Repair } from "../draft.js";
import { patchFiles } from "../draft.js";
import { messages } from "../messages.js";
import type { ModelSession, RewriteRequest } from "../proposer.js";
import type { PatchTarget } from "../target.js";
import { diagnosisPrompt, objectionPart, rewritePrompt } from "./prompts.js";

const SHOWN = { failures: 8, successes: 3, proposals: 10 };

const patches = z.array(patchSchema).max(3);

const cause = z.object({
  explanation: z.string().max(1_000).describe("What the agent did and should have done, in one or two sentences."),
  rootCause: z.enum(["missing-step", "wrong-order", "missing-knowledge", "hallucination", "environment", "unknown"]),
  failures: z.array(z.int().min(1)).describe("The numbers of the failures that have this cause."),
  patches: patches.default([]),
});

const answer = z.object({ causes: z.array(cause).max(SHOWN.failures) });

/** The model's repairs for failures that nothing else explains. It is asked only when there are new ones. */
export async function modelRepairs(
  session: ModelSession,
  target: PatchTarget,
  experience: Experience,
  answered: ReadonlySet<string>,
): Promise<Repair[]> {
  const { workspace } = session;
  const { minFailures } = workspace.settings;
  const store = await workspace.store();
  const diagnoses = await findDiagnoses<readonly Patch[]>(store, target.key);
  const open = experience.failures.filter(
    (failure) => isPatchable(failure.cause) && target.served(failure) && !answered.has(failure.id),
  );
  const latest = new Map(diagnoses.flatMap((diagnosis) => diagnosis.tasks.map((id) => [id, diagnosis])));
  const fresh = open.filter(({ id }) => !latest.has(id));
  // A cause that was too rare to patch is shown again, as the new failures may share it.
  const rare = open.filter(({ id }) => latest.get(id)?.remedy?.length && latest.get(id)!.tasks.length < minFailures);
  const shown = [...rare, ...fresh].slice(-SHOWN.failures);
  if (fresh.length > 0 && shown.length >= minFailures && session.mayAsk()) {
    for (const diagnosis of await diagnose(session, target, experience, shown)) {
      await saveDiagnosis(store, target.key, diagnosis);
      diagnoses.push(diagnosis);
    }
  }
  return diagnoses.flatMap(({ rootCause, explanation, tasks, version, remedy }) => {
    if (!remedy?.length || version !== target.version || tasks.length < minFailures) return [];
    const failures = experience.failures.filter(({ id }) => tasks.includes(id));
    const idea = `model ${contentHash(JSON.stringify(remedy))}`;
    return { origin: "model", rootCause, summary: explanation, idea, patches: remedy, failures };
  });
}

async function diagnose(
  { workspace, ask, signal }: ModelSession,
  target: PatchTarget,
  { successes }: Experience,
  shown: readonly Failure[],
): Promise<Diagnosis<readonly Patch[]>[]> {
  const store = await workspace.store();
  const failures = await findTasks(store, { ids: shown.map(({ id }) => id) });
  const commonest = [...successes.values()].sort((one, other) => other.count - one.count).slice(0, SHOWN.successes);
  const tried = await findProposals(store, { skill: target.key, limit: SHOWN.proposals });
  const prompt = diagnosisPrompt(
    target,
    failures,
    await findTasks(store, { ids: commonest.map(({ example }) => example) }),
    tried.map(({ summary }) => english(summary)),
  );
  const check = ({ causes }: z.output<typeof answer>): void => {
    for (const one of causes) checkFit(target, remedyOf(one));
  };
  const given = await askFor(ask, { prompt, schema: answer, check, signal });
  if (given.fault !== undefined) {
    workspace.notice(messages.answerUnusable({ skill: target.key, reason: given.fault }));
  }
  const causes = given.fault === undefined ? given.value.causes : [];
  const causeOf = new Map(
    failures.map(({ id }, index) => [id, causes.find((one) => one.failures.includes(index + 1))]),
  );
  return [...groupBy([...causeOf.keys()], (id) => causeOf.get(id))].map(([found, tasks]) => ({
    rootCause: found?.rootCause ?? "unknown",
    explanation: found?.explanation ?? "",
    tasks,
    version: target.version,
    remedy: found && remedyOf(found),
  }));
}

const remedyOf = ({ rootCause, patches }: z.output<typeof cause>): Patch[] =>
  isPatchable(rootCause) && rootCause !== "unknown" ? patches : [];

function checkFit(target: PatchTarget, given: readonly Patch[]): void {
  const files = patchFiles(target.files, given);
  // The model has seen SKILL.md alone.
  const lost = target.files.find((file) => file.path.startsWith("references/") && !files.includes(file));
  if (lost) throw new PatchError(forModel(`${lost.path} exists. Give the reference another name.`));
}

/** Other patches for a draft that was turned back. */
export async function rewritePatches(
  { workspace, ask }: ModelSession,
  target: PatchTarget,
  draft: Draft,
  objection: RewriteRequest,
): Promise<readonly Patch[] | undefined> {
  const failures = await findTasks(await workspace.store(), { ids: draft.evidence });
  const prompt = rewritePrompt(target, failures, objectionPart(draft.patches, objection));
  const given = await askFor(ask, {
    prompt,
    schema: z.object({ patches }),
    check: (value) => checkFit(target, value.patches),
  });
  return given.fault === undefined ? given.value.patches : undefined;
}
