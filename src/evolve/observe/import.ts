import { type ImportCounts, type ImportOptions, importTranscripts } from "../../records/import/import-transcripts.js";
import type { Workspace } from "../../workspace/workspace.js";
import { findProposals } from "../register/proposals.js";

export interface Imported extends ImportCounts {
  /** Unverified proposals that repeated corrections led to. */
  readonly proposals: readonly { readonly id: string; readonly skill: string }[];
}

/** Reads what is new in the hosts' transcripts, and names the proposals that came of it. */
export async function importAndPropose(workspace: Workspace, options?: ImportOptions): Promise<Imported> {
  const startedAt = Date.now();
  const counts = await importTranscripts(workspace, options);
  const proposals = (await findProposals(await workspace.store(), { status: "open" }))
    .filter(({ origin, at }) => origin === "correction" && at >= startedAt)
    .map(({ id, skill }) => ({ id, skill }));
  return { ...counts, proposals };
}
