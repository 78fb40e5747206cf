import type { Snapshot } from "../library/catalog.js";
import type { Workspace } from "../workspace/workspace.js";

/** A summary is made again once it is this many times as old as making it took. */
const AGE_PER_COST = 20;

interface Cached<Value> {
  readonly value: Promise<Value>;
  staleAt: number;
}

/**
 * Caches a summary of the records for longer the more it costs, so that it takes at most a twentieth of the server's
 * time however many dashboards are open. An edit to a skill drops it.
 */
export function cachedSummary<Value>(
  summarise: (workspace: Workspace, snapshot: Snapshot) => Promise<Value>,
): (workspace: Workspace) => Promise<Value> {
  const summaries = new WeakMap<Snapshot, Cached<Value>>();
  return async (workspace) => {
    const snapshot = await workspace.catalog.current();
    const started = performance.now();
    const earlier = summaries.get(snapshot);
    if (earlier && started < earlier.staleAt) return earlier.value;
    const cached = { value: summarise(workspace, snapshot), staleAt: Number.POSITIVE_INFINITY };
    summaries.set(snapshot, cached);
    cached.staleAt = await cached.value.then(
      () => started + (performance.now() - started) * AGE_PER_COST,
      () => 0,
    );
    return cached.value;
  };
}
