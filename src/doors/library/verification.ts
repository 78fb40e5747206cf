import { messageOf } from "../../base/errors.js";
import type { Comparison } from "../../evolve/gate/comparison.js";
import type { CompareFoldersOptions } from "../../evolve/loop/compare.js";
import type { Evolution, EvolveOptions } from "../../evolve/loop/evolve.js";
import type { ProposeOptions } from "../../evolve/loop/propose.js";
import type { WatchOptions } from "../../evolve/loop/watch.js";
import type { Proposal } from "../../evolve/register/proposal.js";
import { perform } from "../../operations/operation.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/verification/operations.js")> =>
  import("../../operations/verification/operations.js");

export interface VerificationApi {
  /** Drafts changes from recorded failures, verifies them, and registers those that may be. */
  evolve(options?: EvolveOptions): Promise<Evolution>;
  /** Puts a skill's folder through the same gates as a machine-made skill. */
  propose(folder: string, options?: ProposeOptions): Promise<Proposal>;
  /** The gate by itself. Each side is a folder, a skill's name or a stored version; `older` may be `"none"`. */
  compare(older: string, newer: string, options?: CompareFoldersOptions): Promise<Comparison>;
}

export function verificationApi(workspace: Workspace): VerificationApi {
  return {
    evolve: async (options = {}) => perform(workspace, (await operations()).evolve, options),
    propose: async (folder, options) => perform(workspace, (await operations()).propose, { ...options, folder }),
    compare: async (older, newer, options) =>
      perform(workspace, (await operations()).compare, { ...options, older, newer }),
  };
}

/** Starts evolving in the background, and returns the way to stop. An idle loop keeps no process alive. */
export function evolveInBackground(workspace: Workspace, options: WatchOptions | boolean = false): () => Promise<void> {
  if (!options) return async () => undefined;
  const stop = new AbortController();
  const loop = import("../../evolve/loop/watch.js")
    .then(({ keepEvolving }) =>
      keepEvolving(workspace, options === true ? {} : options, stop.signal, { holdsProcess: false }),
    )
    .catch((error: unknown) => workspace.notice(`Evolution has stopped: ${messageOf(error)}`));
  return () => {
    stop.abort();
    return loop;
  };
}
