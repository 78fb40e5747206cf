import { membershipOf } from "../library/team/membership.js";
import type { TeamLink } from "../workspace/team-link.js";
import type { Workspace } from "../workspace/workspace.js";
import { clientLink } from "./client/client-link.js";
import { sharedLink } from "./shared-link.js";

/** Ties a workspace to its team, if its settings name one. */
export function linkToTeam(workspace: Workspace, bare: Workspace): TeamLink | undefined {
  const mirror = membershipOf(workspace);
  if (!mirror) return undefined;
  return mirror.kind === "shared" ? sharedLink(bare, mirror) : clientLink(workspace, bare, mirror);
}
