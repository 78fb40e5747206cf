import { messageOf } from "../../base/errors.js";
import { lazy } from "../../base/lazy.js";
import type { SkillProfile } from "../../library/catalog.js";
import type { Patch } from "../../skill/patch/patch.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isPatchable } from "../reflect/cause.js";
import { type Experience, type Experiences, readExperiences } from "../reflect/experience.js";
import { findingsIn } from "../reflect/findings.js";
import { draftOf, makesSameChange } from "./draft.js";
import { repairsFromHints } from "./hints.js";
import { openReflector } from "./model/ask.js";
import { type Consultation, modelRepairs, rewritePatches } from "./model/diagnose.js";
import { draftsForUncovered, rewriteNewSkill } from "./model/new-skills.js";
import type { Draft, Objection, ProposalRequest, Proposer } from "./proposer.js";
import { type Repair, repairDifference } from "./repair.js";
import { openSubject, type Subject, stepsOfVersion } from "./subject.js";

/** Puts a question to the model, if there is one. A model that fails costs its own drafts and no others. */
type Consult = <Result>(question: (consultation: Consultation) => Promise<Result>) => Promise<Result | undefined>;

/** Proposes from hints and by contrast, and with the model that the settings name for what those leave open. */
export function openProposer(workspace: Workspace): Proposer {
  const reflector = lazy(() => openReflector(workspace));

  async function consultant(signal?: AbortSignal): Promise<Consult> {
    let ask = await reflector();
    let allowance = workspace.settings.maxReflections;
    return async (question) => {
      try {
        return ask && (await question({ workspace, ask, signal, mayAsk: () => allowance-- > 0 }));
      } catch (error) {
        signal?.throwIfAborted();
        workspace.notice(`Reflection goes on without the model: ${messageOf(error)}`);
        ask = undefined;
        return undefined;
      }
    };
  }

  return {
    propose: async (request = {}) => propose(workspace, await consultant(request.signal), request),
    rewrite: async (draft, objection) => rewrite(workspace, await consultant(), draft, objection),
  };
}

async function propose(
  workspace: Workspace,
  consult: Consult,
  { skills, isKnown, signal }: ProposalRequest,
): Promise<Draft[]> {
  const { bySkill, uncovered }: Experiences = await readExperiences(workspace, {
    skill: skills?.length === 1 ? skills[0] : undefined,
  });
  const snapshot = await workspace.catalog.current();
  const isSettled = ({ streak }: Experience): number => Number(streak >= workspace.settings.settledAfter);
  const inTurn = [...bySkill]
    .filter(
      ([key, { failures }]) => (skills?.includes(key) ?? true) && failures.some(({ cause }) => isPatchable(cause)),
    )
    .sort(([, one], [, other]) => isSettled(one) - isSettled(other) || other.failures.length - one.failures.length);

  const drafts: Draft[] = [];
  for (const [key, experience] of inTurn) {
    signal?.throwIfAborted();
    const profile = snapshot.find(key);
    const subject = profile && (await readable(workspace, profile));
    if (subject) drafts.push(...(await draftsFor(workspace, consult, subject, experience, isKnown)));
  }
  const made = skills ? [] : await consult((consultation) => draftsForUncovered(consultation, uncovered));
  return [...drafts, ...(made ?? [])].filter(({ idea }) => !isKnown?.(idea));
}

function readable(workspace: Workspace, profile: SkillProfile): Promise<Subject | undefined> {
  return openSubject(workspace, profile).catch((error: unknown) => {
    workspace.notice(`${profile.name} was not reflected on: ${messageOf(error)}`);
    return undefined;
  });
}

async function draftsFor(
  workspace: Workspace,
  consult: Consult,
  subject: Subject,
  experience: Experience,
  isKnown: ProposalRequest["isKnown"],
): Promise<Draft[]> {
  const { minFailures } = workspace.settings;
  const drafts: Draft[] = [];
  const answered = new Set<string>();
  const add = (repair: Repair | undefined, origin: Draft["origin"]): void => {
    const draft = repair && draftOf(subject, repair, origin, workspace.notice);
    if (!draft) return;
    const same = drafts.findIndex((kept) => makesSameChange(kept, draft));
    const kept = drafts[same];
    if (!isKnown?.((kept ?? draft).idea)) for (const { id } of repair.failures) answered.add(id);
    if (!kept) return void drafts.push(draft);
    const related = [...new Set([...kept.related, draft.evidence[0]!, ...draft.related])];
    drafts[same] = { ...kept, related: related.filter((id) => !kept.evidence.includes(id)) };
  };
  for (const repair of repairsFromHints(subject, experience, minFailures)) add(repair, "hint");
  for (const difference of findingsIn(experience, minFailures).differences) {
    const former = await stepsOfVersion(workspace, subject, difference.paths[0]?.version);
    add(repairDifference(subject, difference, former, minFailures), "contrast");
  }
  const open = experience.failures.filter(({ id }) => !answered.has(id));
  for (const repair of (await consult((consultation) => modelRepairs(consultation, subject, experience, open))) ?? []) {
    add(repair, "model");
  }
  return drafts;
}

async function rewrite(
  workspace: Workspace,
  consult: Consult,
  draft: Draft,
  objection: Objection,
): Promise<Draft | undefined> {
  const idea = `${draft.idea.replace(/ #\d+$/, "")} #${objection.attempt}`;
  if (draft.parent === null) {
    const rewritten = await consult((consultation) => rewriteNewSkill(consultation, draft, objection));
    return rewritten && { ...rewritten, idea };
  }
  const profile = (await workspace.catalog.current()).find(draft.skill);
  const subject = profile && (await readable(workspace, profile));
  if (subject?.version !== draft.parent) return undefined;
  const written = await consult((consultation) => rewritePatches(consultation, subject, draft, objection));
  const patches = written ?? movedStep(draft.patches, objection.attempt, subject.outline.steps.length);
  const repair = patches && {
    rootCause: draft.rootCause,
    idea,
    patches,
    failures: [],
    summary: `Rewritten: ${objection.reason}`,
  };
  const rewritten = repair && draftOf(subject, repair, written ? "model" : draft.origin, workspace.notice);
  return rewritten && { ...rewritten, idea, evidence: draft.evidence, related: draft.related };
}

/** With no model, all that can be tried is another place for a new step: one earlier, then one later than at first. */
function movedStep([patch, ...others]: readonly Patch[], attempt: number, size: number): Patch[] | undefined {
  if (patch?.kind !== "insert-step" || others.length > 0 || attempt > 2) return undefined;
  const at = attempt === 1 ? (patch.at > 1 ? patch.at - 1 : 2) : patch.at + 2;
  return at <= size + 1 ? [{ ...patch, at }] : undefined;
}
