import { z } from "zod";
import { contentHash } from "../../../base/hash.js";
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
import type { ModelSession, RewriteRequest } from "../proposer.js";
import type { PatchTarget } from "../target.js";
import { diagnosisPrompt, objectionPart, rewritePrompt } from "./prompts.js";

const SHOWN = { failures: 8, successes: 3, proposals: 10 };

const patches = z.array(patchSchema).max(3);

const answer = z.object({
  explanation: z.string().max(1_000).describe("What went wrong, in one or two sentences."),
  rootCause: z.enum(["missing-step", "wrong-order", "missing-knowledge", "hallucination", "environment", "unknown"]),
  failures: z.array(z.int().min(1)).describe("The numbers of the failures that have this cause."),
  patches: patches.default([]),
});

/** The model's repairs for failures that nothing else explains. It is asked only about ones that it has not explained. */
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
  const explained = new Set([...answered, ...diagnoses.flatMap(({ tasks }) => tasks)]);
  const fresh = experience.failures.filter(
    (failure) => isPatchable(failure.cause) && target.served(failure) && !explained.has(failure.id),
  );
  if (fresh.length >= minFailures && session.mayAsk()) {
    const diagnosis = await diagnose(session, target, experience, fresh.slice(-SHOWN.failures));
    await saveDiagnosis(store, target.key, diagnosis);
    diagnoses.push(diagnosis);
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
): Promise<Diagnosis<readonly Patch[]>> {
  const store = await workspace.store();
  const failures = await findTasks(store, { ids: shown.map(({ id }) => id) });
  const commonest = [...successes.values()].sort((one, other) => other.count - one.count).slice(0, SHOWN.successes);
  const tried = await findProposals(store, { skill: target.key, limit: SHOWN.proposals });
  const prompt = diagnosisPrompt(
    target,
    failures,
    await findTasks(store, { ids: commonest.map(({ example }) => example) }),
    tried.map(({ summary }) => summary),
  );
  const leadsToPatch = (cause: Diagnosis["rootCause"]): boolean => isPatchable(cause) && cause !== "unknown";
  const check = (value: z.output<typeof answer>): void =>
    checkFit(target, leadsToPatch(value.rootCause) ? value.patches : []);
  const given = await askFor(ask, { prompt, schema: answer, check, signal });
  const all = failures.map(({ id }) => id);
  if (given.fault !== undefined) {
    workspace.notice(`The model's answer on ${target.key} could not be used: ${given.fault}`);
    return { rootCause: "unknown", explanation: "", tasks: all };
  }
  const { rootCause, explanation, failures: numbers, patches } = given.value;
  const cited = all.filter((_, index) => numbers.includes(index + 1));
  if (cited.length === 0) return { rootCause: "unknown", explanation, tasks: all };
  return {
    rootCause,
    explanation,
    tasks: cited,
    version: target.version,
    remedy: leadsToPatch(rootCause) ? patches : [],
  };
}

function checkFit(target: PatchTarget, given: readonly Patch[]): void {
  const files = patchFiles(target.files, given);
  // The model has seen SKILL.md alone.
  const lost = target.files.find((file) => file.path.startsWith("references/") && !files.includes(file));
  if (lost) throw new PatchError(`${lost.path} exists. Give the reference another name.`);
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
