import type { Selectable } from "kysely";
import { conflict, notFound, type RepertoireError } from "../../base/errors.js";
import { fromRow } from "../../base/store/rows.js";
import type { Store, Tables } from "../../base/store/store.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Comparison, Verdict } from "../gate/comparison.js";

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
  /** The version that it was made from. Default: the skill as it stands. */
  readonly parent?: string | null;
  /** What it changes, in one line. */
  readonly summary: string;
  readonly rootCause?: string;
  /** Ids of the tasks that it was written from. */
  readonly evidence?: readonly string[];
  /** Ids of further failures with the same cause. */
  readonly related?: readonly string[];
  readonly quotes?: readonly Quote[];
  /** Who wrote it, such as `contrast`, `hint`, `model`, `correction` or `propose`. */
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
  readonly summary: string;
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
  readonly reason: string;
  /** The gate's evidence, or probation's. */
  readonly gate: Comparison | null;
  readonly probation: { readonly since: number; readonly share: number } | null;
  readonly quotes?: readonly Quote[];
  /** What the gate compared, if it ran: single steps, whole tasks or live runs. */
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
  if (!row) throw notFound(`There is no proposal "${id}". \`repertoire proposals\` lists them.`, { proposal: id });
  return proposalFromRow(row);
}

export type ProposalUpdate = Partial<
  Pick<
    Proposal,
    | "status"
    | "verdict"
    | "reason"
    | "gate"
    | "probation"
    | "evidence"
    | "actor"
    | "afterChange"
    | "tried"
    | "parent"
    | "candidate"
    | "evidenceKind"
    | "tokens"
  >
>;

/** Updates a proposal only if its status is still the one that the caller saw, and returns it as it then is. */
export async function updateProposal(
  store: Store,
  { id, status }: Pick<Proposal, "id" | "status">,
  { gate, probation, evidence, afterChange, tried, evidenceKind, ...plain }: ProposalUpdate,
): Promise<Proposal> {
  const json = (value: unknown): string | undefined => (value ? JSON.stringify(value) : undefined);
  const structured = { gate: json(gate), probation: json(probation), evidence: json(evidence) };
  await store
    .updateTable("proposals")
    .set({
      ...plain,
      ...structured,
      after_change: afterChange,
      evidence_kind: evidenceKind,
      tried: tried ? 1 : undefined,
      updated_at: Date.now(),
    })
    .where("id", "=", id)
    .where("status", "=", status)
    .execute();
  return getProposal(store, id);
}

/** Retires the waiting proposals of these skills. With `parent`, only those that were made from that version. */
export async function outdateProposals(
  store: Store,
  { skills, parent }: { readonly skills: readonly string[]; readonly parent?: string | null },
  reason: string,
): Promise<void> {
  const waiting = store
    .updateTable("proposals")
    .set({ status: "outdated", reason, updated_at: Date.now() })
    .where("skill", "in", skills)
    .where("status", "in", ["open", "probation"]);
  await (parent === undefined ? waiting : waiting.where("parent", parent === null ? "is" : "=", parent)).execute();
}

function proposalFromRow(row: Selectable<Tables["proposals"]>): Proposal {
  const { name, skill, ...same } = fromRow("proposals", row);
  return {
    ...same,
    kind: kindOf(row),
    skill: name,
    key: skill,
    verified: row.verdict === "accept",
    registered: row.status === "registered",
  };
}

function kindOf(row: Selectable<Tables["proposals"]>): ProposalKind {
  if (row.skill.startsWith(INSTRUCTIONS_KEY)) return "instructions";
  if (!row.parent) return "new-skill";
  return mergedSkill(row) ? "merge" : "patch";
}

/** A proposal's status forbids what was asked. `advice` says what would work. */
export function wrongStatus({ id, key, status }: Proposal, advice = ""): RepertoireError {
  return conflict(`Proposal ${id} is ${status}. ${advice}`.trim(), { skill: key, proposal: id, status });
}
