import { batchesOf } from "../../base/collections.js";
import { english } from "../../base/messages/message.js";
import { FORGOTTEN } from "../../base/messages/stored.js";
import type { Store } from "../../base/store/store.js";
import { findProposals, type Proposal } from "../../evolve/register/proposals.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import { type Scope, within } from "../../records/scope.js";
import { hasServed } from "../../records/usage.js";

/** Its text serves, or has served, as the skill. */
export const isInSkill = ({ status }: Proposal): boolean => ["registered", "probation", "rolled-back"].includes(status);

/** The proposals in the scope, or written from forgotten tasks. Those that a person wrote stay. */
export async function findDrafts(store: Store, scope: Scope, tasks: ReadonlySet<string>): Promise<Proposal[]> {
  const condition = within(store, scope, ["proposals"], { skill: "skill" });
  const inScope = new Set(
    (await store.selectFrom("proposals").select("id").where(condition).execute()).map(({ id }) => id),
  );
  // Retention goes by a proposal's own age, so that a new one does not expire with its oldest evidence.
  const quotes = ({ evidence }: Proposal): boolean => !scope.storedUpTo && evidence.some((id) => tasks.has(id));
  return (await findProposals(store)).filter(
    (proposal) =>
      proposal.origin !== "propose" &&
      english(proposal.summary) !== FORGOTTEN &&
      (inScope.has(proposal.id) || quotes(proposal)),
  );
}

/** Removes what the proposals say, and the files of those that never served. It returns the versions that went. */
export async function eraseDrafts(store: Store, home: string, drafts: readonly Proposal[]): Promise<string[]> {
  for (const proposal of drafts) {
    const { id, status, parent } = proposal;
    const blanked = store
      .updateTable("proposals")
      .set({ summary: FORGOTTEN, reason: FORGOTTEN, quotes: null })
      .where("id", "=", id);
    if (isInSkill(proposal)) await blanked.execute();
    // A refusal stays on record, so that its idea is not drafted again.
    else if (status === "rejected" && parent) await blanked.set({ candidate: parent }).execute();
    else await store.deleteFrom("proposals").where("id", "=", id).execute();
    await store.updateTable("changes").set({ reason: FORGOTTEN }).where("proposal", "=", id).execute();
    withdrawAnnouncement(home, id);
  }
  const unused: string[] = [];
  for (const version of new Set(drafts.map(({ candidate }) => candidate))) {
    if (!(await isReferredTo(store, version))) unused.push(version);
  }
  await deleteVersions(store, unused);
  return unused;
}

async function isReferredTo(store: Store, version: string): Promise<boolean> {
  const references = store
    .selectFrom("proposals")
    .select("skill")
    .where(({ eb }) => eb("candidate", "=", version).or("parent", "=", version))
    .union(
      store
        .selectFrom("changes")
        .select("skill")
        .where(({ eb }) => eb("from_version", "=", version).or("to_version", "=", version)),
    )
    .union(store.selectFrom("runs").select("skill").where("version", "=", version));
  return (await references.execute()).length > 0 || hasServed(store, version);
}

async function deleteVersions(store: Store, versions: readonly string[]): Promise<void> {
  if (versions.length === 0) return;
  const blobsIn = (rows: readonly { files: string }[]): string[] =>
    rows.flatMap(({ files }) => (JSON.parse(files) as { blob: string }[]).map(({ blob }) => blob));
  const freed = new Set<string>();
  for (const batch of batchesOf(versions)) {
    const rows = await store.selectFrom("versions").select("files").where("version", "in", batch).execute();
    for (const blob of blobsIn(rows)) freed.add(blob);
    await store.deleteFrom("versions").where("version", "in", batch).execute();
  }
  for (const blob of blobsIn(await store.selectFrom("versions").select("files").execute())) freed.delete(blob);
  for (const hashes of batchesOf([...freed])) await store.deleteFrom("blobs").where("hash", "in", hashes).execute();
}
