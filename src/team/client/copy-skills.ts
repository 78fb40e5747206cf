import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { makePrivateFolder } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import { type Split, writeSplits } from "../../library/serving.js";
import type { Membership } from "../../library/team/membership.js";
import { swapIn, type UpdateOptions, updateMirror } from "../../library/team/mirror.js";
import { versionFolder } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { TeamListing } from "../exchange/wire.js";
import { type TeamCall, teamSkills } from "./call-server.js";

/** Brings the copy of the server's skills, and of its candidates on probation, up to date. It returns their mark. */
export function copySkills(
  workspace: Workspace,
  mirror: Membership,
  call: TeamCall,
  options: UpdateOptions,
): Promise<string> {
  const source = teamSkills(call);
  async function list(): Promise<TeamListing> {
    const listing = await source.list();
    const splits: Split[] = [];
    for (const split of listing.probations) {
      const folder = versionFolder(mirror.folder, contentHash(split.candidate));
      if (!existsSync(folder)) {
        const [files] = await source.read([split]);
        makePrivateFolder(dirname(folder));
        swapIn(mirror, folder, files);
      }
      splits.push({ ...split, folder });
    }
    writeSplits(mirror.folder, splits);
    return listing;
  }
  return updateMirror(workspace, mirror, { ...source, list }, options);
}
