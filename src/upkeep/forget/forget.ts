import { RepertoireError } from "../../base/errors.js";
import { DAY_MS } from "../../base/time.js";
import { recordKey } from "../../library/names.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Erased, erase } from "./erase.js";

/** Either `all`, or conditions that must all hold. */
export interface ForgetOptions {
  readonly all?: boolean;
  /** What happened more than so many days ago. */
  readonly olderThan?: number;
  /** One conversation, by the host's id. */
  readonly session?: string;
  /** What used this skill. */
  readonly skill?: string;
  /** What contains this text, in any case. */
  readonly matching?: string;
  /** Counts, and removes nothing. */
  readonly dryRun?: boolean;
}

export interface Forgotten extends Erased {
  readonly dryRun: boolean;
}

export async function forgetText(workspace: Workspace, options: ForgetOptions): Promise<Forgotten> {
  const { all = false, olderThan, session, matching, dryRun = false } = options;
  if (all === [olderThan, session, options.skill, matching].some((condition) => condition !== undefined)) {
    throw new RepertoireError(
      "invalid",
      "Say what to forget: either --all, or any of --older-than DAYS, --session ID, --skill NAME and --matching TEXT.",
    );
  }
  const skill = options.skill && recordKey(await workspace.catalog.current(), options.skill);
  const before = olderThan === undefined ? undefined : Date.now() - olderThan * DAY_MS;
  return { ...(await erase(workspace, { before, session, skill, matching }, dryRun)), dryRun };
}
