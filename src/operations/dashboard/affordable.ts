import type { Snapshot } from "../../library/catalog.js";
import type { Workspace } from "../../workspace/workspace.js";

/** A summary is made again once it is this many times as old as making it took. */
const REST = 20;

interface Kept<Value> {
  readonly value: Promise<Value>;
  staleAt: number;
}

/**
 * Keeps a summary of the records for a time that grows with its cost. A small library's is always fresh, and a large
 * one's takes a twentieth of the server's time at most, however many dashboards are open. An edit to a skill shows at once.
 */
export function affordable<Value>(
  summarise: (workspace: Workspace, snapshot: Snapshot) => Promise<Value>,
): (workspace: Workspace) => Promise<Value> {
  const summaries = new WeakMap<Snapshot, Kept<Value>>();
  return async (workspace) => {
    const snapshot = await workspace.catalog.current();
    const started = performance.now();
    const earlier = summaries.get(snapshot);
    if (earlier && started < earlier.staleAt) return earlier.value;
    const kept = { value: summarise(workspace, snapshot), staleAt: Number.POSITIVE_INFINITY };
    summaries.set(snapshot, kept);
    kept.staleAt = await kept.value.then(
      () => started + (performance.now() - started) * REST,
      () => 0,
    );
    return kept.value;
  };
}
