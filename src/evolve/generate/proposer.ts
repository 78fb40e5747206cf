import { textOf } from "../../base/errors.js";
import { lazy } from "../../base/lazy.js";
import type { Text } from "../../base/messages/message.js";
import { type Ask, openReflector } from "../../models/ask.js";
import type { Patch } from "../../skill/patch/patch.js";
import type { Workspace } from "../../workspace/workspace.js";
import { repairSuggestion } from "../hints/hints.js";
import { observe } from "../observe/experience.js";
import { type Findings, reflect, type SkillFindings } from "../reflect/reflect.js";
import { type Draft, draftOf, makesSameChange, type Repair } from "./draft.js";
import { messages } from "./messages.js";
import { modelRepairs, rewritePatches } from "./model/diagnose.js";
import { draftsForUncovered, rewriteNewSkill } from "./model/new-skills.js";
import { repairDifference } from "./repair.js";
import { readTarget, stepsOfVersion } from "./target.js";

/** Turns findings into drafts. It writes nothing to the library. */
export interface Proposer {
  /** The best supported first. Several may patch one version of a skill: once one is registered, ask again. */
  propose(request?: ProposalRequest): Promise<Draft[]>;
  /** Another way to make the same repair to the same parent, or nothing if there is none. */
  rewrite(draft: Draft, objection: RewriteRequest): Promise<Draft | undefined>;
}

export interface ProposalRequest {
  /** Default: those of every skill. */
  readonly findings?: Findings;
  /** Whether an idea was refused or is already waiting. It is then skipped before any model is paid for. */
  readonly isKnown?: (idea: string) => boolean;
  readonly signal?: AbortSignal;
}

/** One pass of asking a model. */
export interface ModelSession {
  readonly workspace: Workspace;
  readonly ask: Ask;
  readonly signal?: AbortSignal;
  /** Takes one question from the pass's allowance; false if it is spent. */
  mayAsk(): boolean;
}

/** Why a draft was turned back. */
export interface RewriteRequest {
  readonly reason: Text;
  /** The text of the tasks that it broke or did not repair. */
  readonly tasks: readonly string[];
  /** Counts from 1. */
  readonly attempt: number;
}

/** Runs `work` with the model, if there is one. A model that fails costs its own drafts and no others. */
type WithModel = <Result>(work: (session: ModelSession) => Promise<Result>) => Promise<Result | undefined>;

/** Drafts from what people said and from contrast, and with the model of the settings for what those leave open. */
export function openProposer(workspace: Workspace): Proposer {
  const reflector = lazy(() => openReflector(workspace));

  function modelForOnePass(signal?: AbortSignal): WithModel {
    let allowance = workspace.settings.maxReflections;
    let hasFailed = false;
    return async (work) => {
      const ask = hasFailed ? undefined : await reflector();
      try {
        return ask && (await work({ workspace, ask, signal, mayAsk: () => allowance-- > 0 }));
      } catch (error) {
        signal?.throwIfAborted();
        workspace.notice(messages.withoutModel({ reason: textOf(error) }));
        hasFailed = true;
        return undefined;
      }
    };
  }

  return {
    async propose({ findings, isKnown = () => false, signal } = {}) {
      const { skills, uncovered } = findings ?? (await reflect(workspace, await observe(workspace)));
      const withModel = modelForOnePass(signal);
      const drafts: Draft[] = [];
      for (const found of skills) {
        signal?.throwIfAborted();
        drafts.push(...(await draftsFor(workspace, withModel, found, isKnown)));
      }
      const created = uncovered && (await withModel((session) => draftsForUncovered(session, uncovered)));
      return [...drafts, ...(created ?? [])].filter(({ idea }) => !isKnown(idea));
    },
    async rewrite(draft, objection) {
      const rewritten = await (draft.parent === null
        ? modelForOnePass()((session) => rewriteNewSkill(session, draft, objection))
        : rewritePatch(workspace, modelForOnePass(), draft, objection));
      const idea = `${draft.idea.replace(/ #\d+$/, "")} #${objection.attempt}`;
      return rewritten && { ...rewritten, idea, related: draft.related };
    },
  };
}

async function draftsFor(
  workspace: Workspace,
  withModel: WithModel,
  { skill, suggestions, differences, experience }: SkillFindings,
  isKnown: (idea: string) => boolean,
): Promise<Draft[]> {
  const target = await readTarget(workspace, skill);
  if (!target) return [];
  const drafts: Draft[] = [];
  const answered = new Set<string>();
  const add = (repair: Repair | undefined): void => {
    const draft = draftOf(workspace, target, repair);
    if (!repair || !draft) return;
    const same = drafts.findIndex((kept) => makesSameChange(kept, draft));
    const kept = drafts[same];
    if (!isKnown((kept ?? draft).idea)) for (const { id } of repair.failures) answered.add(id);
    if (!kept) return void drafts.push(draft);
    const related = [...new Set([...kept.related, draft.evidence[0]!, ...draft.related])];
    drafts[same] = { ...kept, related: related.filter((id) => !kept.evidence.includes(id)) };
  };

  for (const suggestion of suggestions) add(repairSuggestion(target, suggestion));
  for (const difference of differences) {
    const former = await stepsOfVersion(workspace, target, difference.paths[0]?.version);
    add(repairDifference(target, difference, former, workspace.settings.minFailures));
  }
  const diagnosed = await withModel((session) => modelRepairs(session, target, experience, answered));
  for (const repair of diagnosed ?? []) add(repair);
  return drafts;
}

async function rewritePatch(
  workspace: Workspace,
  withModel: WithModel,
  draft: Draft,
  objection: RewriteRequest,
): Promise<Draft | undefined> {
  const target = await readTarget(workspace, draft.skill);
  if (target?.version !== draft.parent) return undefined;
  const written = await withModel((session) => rewritePatches(session, target, draft, objection));
  const patches = written ?? movedStep(draft.patches, objection.attempt, target.outline.steps.length);
  const [origin, summary] = [
    written ? "model" : draft.origin,
    messages.rewritten({ reason: objection.reason }),
  ] as const;
  const rewritten = patches && draftOf(workspace, target, { ...draft, origin, patches, summary, failures: [] });
  return rewritten && { ...rewritten, evidence: draft.evidence };
}

/** With no model, all that can be tried is another place for a new step: one earlier, then one later than at first. */
function movedStep([patch, ...others]: readonly Patch[], attempt: number, size: number): Patch[] | undefined {
  if (patch?.kind !== "insert-step" || others.length > 0 || attempt > 2) return undefined;
  const at = attempt === 1 ? (patch.at > 1 ? patch.at - 1 : 2) : patch.at + 2;
  return at <= size + 1 ? [{ ...patch, at }] : undefined;
}
