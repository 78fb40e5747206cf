import { z } from "zod";
import { contentHash } from "../../../base/hash.js";
import { findTasks } from "../../../records/tasks.js";
import { PatchError } from "../../../skill/patch/edits.js";
import type { Patch } from "../../../skill/patch/patch.js";
import { patchSchema } from "../../../skill/patch/patch-schema.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { isPatchable } from "../../reflect/cause.js";
import { type Diagnosis, findDiagnoses, saveDiagnosis } from "../../reflect/diagnoses.js";
import type { Experience, Failure } from "../../reflect/experience.js";
import { findProposals } from "../../register/proposals.js";
import { patchFiles } from "../patch-files.js";
import type { Draft, Objection } from "../proposer.js";
import type { Repair } from "../repair.js";
import type { Subject } from "../subject.js";
import { type Ask, askFor } from "./ask.js";
import { diagnosisPrompt, objectionPart, rewritePrompt } from "./prompts.js";

const SHOWN = { failures: 8, successes: 3, proposals: 10 };

const patches = z.array(patchSchema).max(3);

const answer = z.object({
  explanation: z.string().max(1_000).describe("What went wrong, in one or two sentences."),
  rootCause: z.enum(["missing-step", "wrong-order", "missing-knowledge", "hallucination", "environment", "unknown"]),
  failures: z.array(z.int().min(1)).describe("The numbers of the failures that have this cause."),
  patches: patches.default([]),
});

/** One pass of asking a model. */
export interface Consultation {
  readonly workspace: Workspace;
  readonly ask: Ask;
  readonly signal?: AbortSignal;
  /** Takes one question from the pass's allowance; false if it is spent. */
  mayAsk(): boolean;
}

/** The model's repairs for failures that nothing else explains. It is asked only about ones that it has not explained. */
export async function modelRepairs(
  consultation: Consultation,
  subject: Subject,
  experience: Experience,
  open: readonly Failure[],
): Promise<Repair[]> {
  const { workspace } = consultation;
  const { minFailures } = workspace.settings;
  const store = await workspace.store();
  const diagnoses = await findDiagnoses<readonly Patch[]>(store, subject.key);
  const explained = new Set(diagnoses.flatMap(({ tasks }) => tasks));
  const fresh = open.filter(
    (failure) => isPatchable(failure.cause) && subject.isCurrent(failure) && !explained.has(failure.id),
  );
  if (fresh.length >= minFailures && consultation.mayAsk()) {
    const diagnosis = await diagnose(consultation, subject, experience, fresh.slice(-SHOWN.failures));
    await saveDiagnosis(store, subject.key, diagnosis);
    diagnoses.push(diagnosis);
  }
  return diagnoses.flatMap(({ rootCause, explanation, tasks, version, remedy }) => {
    if (!remedy?.length || version !== subject.version || tasks.length < minFailures) return [];
    const failures = experience.failures.filter(({ id }) => tasks.includes(id));
    return {
      rootCause,
      summary: explanation,
      idea: `model ${contentHash(JSON.stringify(remedy))}`,
      patches: remedy,
      failures,
    };
  });
}

async function diagnose(
  { workspace, ask, signal }: Consultation,
  subject: Subject,
  { successes }: Experience,
  shown: readonly Failure[],
): Promise<Diagnosis<readonly Patch[]>> {
  const store = await workspace.store();
  const failures = await findTasks(store, { ids: shown.map(({ id }) => id) });
  const commonest = [...successes.values()].sort((one, other) => other.count - one.count).slice(0, SHOWN.successes);
  const tried = await findProposals(store, { skill: subject.key, limit: SHOWN.proposals });
  const prompt = diagnosisPrompt(
    subject,
    failures,
    await findTasks(store, { ids: commonest.map(({ example }) => example) }),
    tried.map(({ summary }) => summary),
  );
  const leadsToPatch = (cause: Diagnosis["rootCause"]): boolean => isPatchable(cause) && cause !== "unknown";
  const check = (value: z.output<typeof answer>): void =>
    checkFit(subject, leadsToPatch(value.rootCause) ? value.patches : []);
  const given = await askFor(ask, { prompt, schema: answer, check, signal });
  const all = failures.map(({ id }) => id);
  if (given.fault !== undefined) {
    workspace.notice(`The model's answer on ${subject.key} could not be used: ${given.fault}`);
    return { rootCause: "unknown", explanation: "", tasks: all };
  }
  const { rootCause, explanation, failures: numbers, patches } = given.value;
  const cited = all.filter((_, index) => numbers.includes(index + 1));
  if (cited.length === 0) return { rootCause: "unknown", explanation, tasks: all };
  return {
    rootCause,
    explanation,
    tasks: cited,
    version: subject.version,
    remedy: leadsToPatch(rootCause) ? patches : [],
  };
}

function checkFit(subject: Subject, given: readonly Patch[]): void {
  const files = patchFiles(subject.files, given);
  // The model has seen SKILL.md alone.
  const lost = subject.files.find((file) => file.path.startsWith("references/") && !files.includes(file));
  if (lost) throw new PatchError(`${lost.path} exists. Give the reference another name.`);
}

/** Other patches for a draft that was turned back. */
export async function rewritePatches(
  { workspace, ask }: Consultation,
  subject: Subject,
  draft: Draft,
  objection: Objection,
): Promise<readonly Patch[] | undefined> {
  const failures = await findTasks(await workspace.store(), { ids: draft.evidence });
  const prompt = rewritePrompt(subject, failures, objectionPart(draft.patches, objection));
  const given = await askFor(ask, {
    prompt,
    schema: z.object({ patches }),
    check: (value) => checkFit(subject, value.patches),
  });
  return given.fault === undefined ? given.value.patches : undefined;
}
