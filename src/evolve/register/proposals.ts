import { type Selectable, sql } from "kysely";
import { conflict, notFound, type RepertoireError } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { fromStored, toStored } from "../../base/messages/stored.js";
import { fromRow } from "../../base/store/rows.js";
import type { Store, Tables } from "../../base/store/store.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Comparison, Verdict } from "../gate/comparison.js";
import { messages, standings } from "./messages.js";

/** Words that stand in a recorded task. */
export interface Quote {
  /** The task's id. */
  readonly task: string;
  readonly text: string;
}

/** A change that someone suggests, before anything has judged it. */
export interface Draft {
  /** The name of the skill to change or to make. */
  readonly skill: string;
  /** The whole folder, as it would be. */
  readonly files: readonly SkillFile[];
  /** The skills folder for a new skill. Default: the first that is the user's own. */
  readonly root?: string;
  /** The version that it was made from. Default: the skill as it stands. */
  readonly parent?: string | null;
  /** What it changes, in one line. */
  readonly summary: Text;
  readonly rootCause?: string;
  /** Ids of the tasks that it was written from. */
  readonly evidence?: readonly string[];
  /** Ids of further failures with the same cause. */
  readonly related?: readonly string[];
  readonly quotes?: readonly Quote[];
  /** Who wrote it, such as `contrast`, `hint`, `model`, `correction`, `propose` or `edit`. */
  readonly origin: string;
  /** The same for every wording of one idea, so that a refused idea stays refused. */
  readonly idea?: string;
}

/** `open` waits for trials or for review. `outdated`: the skill changed first. */
export type ProposalStatus = Tables["proposals"]["status"];

/** `merge` also archives another skill. `instructions` adds a line to a file such as AGENTS.md, which `skill` names. */
export type ProposalKind = "new-skill" | "patch" | "merge" | "instructions";

/** Starts the key of an instructions file, which is no skill. */
export const INSTRUCTIONS_KEY = "instructions:";

export const mergeIdea = (kept: string, merged: string): string => `merge ${merged} into ${kept}`;

/** The key of the skill that a merge archives. */
export const mergedSkill = ({ idea }: Pick<Proposal, "idea">): string | undefined =>
  /^merge (.+) into /.exec(idea ?? "")?.[1];

export interface Proposal {
  readonly id: string;
  readonly kind: ProposalKind;
  readonly at: number;
  readonly updatedAt: number;
  /** The skill's name. */
  readonly skill: string;
  readonly key: string;
  /** Where the skill lay, or was to lie, when the proposal was opened. */
  readonly folder: string;
  /** Null for a new skill. */
  readonly parent: string | null;
  readonly candidate: string;
  readonly afterChange: number;
  readonly origin: string;
  readonly idea: string | null;
  readonly summary: Text;
  readonly rootCause: string | null;
  /** Ids of the tasks that it was written from. */
  readonly evidence: readonly string[];
  readonly related: readonly string[];
  readonly status: ProposalStatus;
  /** `accept` comes only from trials or probation, never from a person's approval. */
  readonly verdict: Verdict;
  /** Whether it got past the free checks to an evaluator. */
  readonly tried: boolean;
  readonly verified: boolean;
  readonly registered: boolean;
  /** Why it stands where it does. */
  readonly reason: Text;
  /** The gate's evidence, from replayed steps or tasks. */
  readonly gate: Comparison | null;
  /** What the gate compared, if it ran. */
  readonly gateKind?: "step" | "task";
  readonly probation: { readonly since: number; readonly share: number } | null;
  /** The evidence of its probation's runs. */
  readonly live: Comparison | null;
  readonly quotes?: readonly Quote[];
  /** What its verdict rests on: single steps, whole tasks or live runs. */
  readonly evidenceKind?: "step" | "task" | "live";
  /** What verifying it has cost. */
  readonly tokens?: number;
  /** Who last acted on it. */
  readonly actor: string;
}

export interface ProposalFilter {
  /** A skill's key. */
  readonly skill?: string;
  readonly status?: ProposalStatus | readonly ProposalStatus[];
  readonly limit?: number;
}

/** Newest first. */
export async function findProposals(store: Store, { skill, status, limit }: ProposalFilter = {}): Promise<Proposal[]> {
  let query = store.selectFrom("proposals").selectAll().orderBy("at", "desc").orderBy("id");
  if (skill !== undefined) query = query.where("skill", "=", skill);
  if (status !== undefined) query = query.where("status", "in", [status].flat());
  if (limit !== undefined) query = query.limit(limit);
  return (await query.execute()).map(proposalFromRow);
}

export async function getProposal(store: Store, id: string): Promise<Proposal> {
  const row = await store.selectFrom("proposals").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw notFound(messages.noProposal({ proposal: id }));
  return proposalFromRow(row);
}

export type ProposalUpdate = Partial<
  Pick<
    Proposal,
    | "status"
    | "verdict"
    | "reason"
    | "gate"
    | "live"
    | "probation"
    | "evidence"
    | "actor"
    | "afterChange"
    | "tried"
    | "parent"
    | "candidate"
  > & { readonly gateKind: Proposal["gateKind"] | null }
>;

export const isWaiting = ({ status }: Proposal): boolean => status === "open" || status === "probation";

/** Updates a proposal only if its status and its text are still those that the caller saw, and returns it as it then is. */
export async function updateProposal(
  store: Store,
  { id, status, candidate }: Pick<Proposal, "id" | "status" | "candidate">,
  { reason, gate, live, probation, evidence, afterChange, tried, gateKind, ...plain }: ProposalUpdate,
): Promise<Proposal> {
  const json = (value?: object | null): string | null | undefined => value && JSON.stringify(value);
  await store
    .updateTable("proposals")
    .set({
      ...plain,
      reason: reason && toStored(reason),
      gate: json(gate),
      live: json(live),
      probation: json(probation),
      evidence: json(evidence) ?? undefined,
      after_change: afterChange,
      evidence_kind: gateKind,
      tried: tried ? 1 : undefined,
      updated_at: Date.now(),
    })
    .where("id", "=", id)
    .where("status", "=", status)
    .where("candidate", "=", candidate)
    .execute();
  return getProposal(store, id);
}

/** Adds to what verifying a proposal has cost. */
export async function addTokens(store: Store, { id }: Proposal, spent: number): Promise<void> {
  const tokens = sql<number>`coalesce(tokens, 0) + ${Math.round(spent)}`;
  await store.updateTable("proposals").set({ tokens }).where("id", "=", id).execute();
}

/** Retires the waiting proposals of these skills. With `parent`, only those that were made from that version. */
export async function outdateProposals(
  store: Store,
  { skills, parent }: { readonly skills: readonly string[]; readonly parent?: string | null },
  reason: Text,
  actor?: string,
): Promise<void> {
  const waiting = store
    .updateTable("proposals")
    .set({ status: "outdated", reason: toStored(reason), actor, updated_at: Date.now() })
    .where("skill", "in", skills)
    .where("status", "in", ["open", "probation"]);
  await (parent === undefined ? waiting : waiting.where("parent", parent === null ? "is" : "=", parent)).execute();
}

function proposalFromRow(row: Selectable<Tables["proposals"]>): Proposal {
  const { name, skill, summary, reason, ...same } = fromRow("proposals", row);
  return {
    ...same,
    ...evidenceIn(same),
    summary: fromStored(summary),
    reason: fromStored(reason),
    kind: kindOf(row),
    skill: name,
    key: skill,
    verified: row.verdict === "accept",
    registered: row.status === "registered",
  };
}

type Evidence = Pick<Proposal, "gate" | "gateKind" | "live" | "evidenceKind">;

function evidenceIn(stored: Omit<Evidence, "gateKind">): Evidence {
  // Earlier releases wrote probation's evidence over the gate's. The first named no kind, as it replayed only tasks.
  const isOverwritten = typeof stored.gate?.reason === "string" && stored.gate.reason.startsWith("Live, ");
  const [gate, live] = isOverwritten ? [null, stored.live ?? stored.gate] : [stored.gate, stored.live];
  const gateKind = stored.evidenceKind === "step" ? "step" : gate && gate.candidate !== null ? "task" : undefined;
  const restsOnLive = live && (live.verdict !== "undecided" || !gateKind);
  return { gate, gateKind, live, evidenceKind: restsOnLive ? "live" : gateKind };
}

function kindOf(row: Selectable<Tables["proposals"]>): ProposalKind {
  if (row.skill.startsWith(INSTRUCTIONS_KEY)) return "instructions";
  if (!row.parent) return "new-skill";
  return mergedSkill(row) ? "merge" : "patch";
}

/** A proposal's status forbids what was asked. */
export function wrongStatus({ id, key, status }: Proposal): RepertoireError {
  return conflict(messages.wrongStatus({ skill: key, proposal: id, status, standing: standings[status]() }));
}
