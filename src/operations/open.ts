import { type Learner, openWorkspace, type WorkspaceOptions } from "../workspace/open-workspace.js";
import type { Workspace } from "../workspace/workspace.js";

/** What follows every recorded task. Each loads its code when first called, so that routing never does. */
const learners: readonly Learner[] = [];

/** The workspace as every door opens it. */
export function open(options: WorkspaceOptions = {}): Workspace {
  return openWorkspace(options, learners);
}
