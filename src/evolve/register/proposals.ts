import type { Selectable } from "kysely";
import { RepertoireError } from "../../base/errors.js";
import type { Store, Tables } from "../../base/store/store.js";
import type { Proposal, ProposalStatus } from "./proposal.js";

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
  if (!row)
    throw new RepertoireError("not-found", `There is no proposal "${id}". \`repertoire proposals\` lists them.`);
  return proposalFromRow(row);
}

export type ProposalUpdate = Partial<
  Pick<
    Proposal,
    "status" | "verdict" | "reason" | "gate" | "probation" | "evidence" | "actor" | "afterChange" | "tried"
  >
>;

/** Updates a proposal only if its status is still the one that the caller saw, and returns it as it then is. */
export async function updateProposal(
  store: Store,
  { id, status }: Pick<Proposal, "id" | "status">,
  { gate, probation, evidence, afterChange, tried, ...plain }: ProposalUpdate,
): Promise<Proposal> {
  const json = (value: unknown): string | undefined => (value ? JSON.stringify(value) : undefined);
  const structured = { gate: json(gate), probation: json(probation), evidence: json(evidence) };
  await store
    .updateTable("proposals")
    .set({ ...plain, ...structured, after_change: afterChange, tried: tried ? 1 : undefined, updated_at: Date.now() })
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
  const { id, at, folder, parent, candidate, origin, idea, summary, status, verdict, reason, actor } = row;
  return {
    id,
    skill: row.name,
    key: row.skill,
    summary,
    rootCause: row.root_cause,
    status,
    verdict,
    reason,
    tried: row.tried === 1,
    verified: verdict === "accept",
    registered: status === "registered",
    origin,
    idea,
    parent,
    candidate,
    folder,
    at,
    updatedAt: row.updated_at,
    actor,
    afterChange: row.after_change,
    evidence: JSON.parse(row.evidence),
    related: JSON.parse(row.related),
    gate: row.gate ? JSON.parse(row.gate) : null,
    probation: row.probation ? JSON.parse(row.probation) : null,
  };
}
