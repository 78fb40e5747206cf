import { type Listing, listSkills } from "../../operations/library/list-skills.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface LibraryApi {
  list(): Promise<Listing>;
  /** Brings the whole index up to date, vectors included. Other calls do so by themselves. */
  index(): Promise<void>;
}

export function libraryApi(workspace: Workspace): LibraryApi {
  return {
    list: () => listSkills(workspace),
    index: () => workspace.router.index(),
  };
}
