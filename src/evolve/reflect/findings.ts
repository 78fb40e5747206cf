import type { RootCause } from "./cause.js";
import { contrast, type Difference } from "./contrast.js";
import type { Experience, Failure } from "./experience.js";
import { nameOf } from "./sequence.js";

export interface Findings {
  readonly differences: readonly Difference[];
  /** The failures that no difference explains, oldest first. */
  readonly rest: readonly Failure[];
}

const SHOWS_IN_ACTIONS: readonly RootCause[] = ["unknown", "missing-step", "wrong-order"];

/** What one skill's failures have in common, found with no model. A failure that tells another cause keeps it. */
export function findingsIn({ successes, failures }: Experience, minFailures: number): Findings {
  const comparable = failures.filter(({ cause }) => SHOWS_IN_ACTIONS.includes(cause));
  const differences = contrast([...successes.values()], comparable, minFailures);
  const explained = new Set(differences.flatMap((difference) => difference.failures));
  return { differences, rest: failures.filter((failure) => !explained.has(failure)) };
}

export function describeDifference({ missing, order, failures, counts }: Difference): string {
  const quoted = (action: string): string => `"${nameOf(action)}"`;
  const successes = `${counts.succeededWithout} of ${counts.succeededWithout + counts.succeededWith} successes`;
  return order
    ? `${failures.length} failures ran ${quoted(order[1])} before ${quoted(order[0])}; ${successes} ran them the other way round.`
    : `${failures.length} failures lacked ${missing.slice(0, 3).map(quoted).join(", ")}, which ${successes} ran.`;
}
