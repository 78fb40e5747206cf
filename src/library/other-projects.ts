import { type Environment, resolveEnvironment } from "../base/settings/environment.js";
import type { Catalog, Snapshot } from "./catalog.js";
import { openCatalog } from "./open-catalog.js";
import { nearestExisting } from "./write-folder.js";

/** Gives the library that an agent has in a folder, and reads each once. Without a folder, it gives the workspace's own. */
export function librariesOf(workspace: Environment & { catalog: Catalog }): (folder?: string) => Promise<Snapshot> {
  const { home, variables, settings } = workspace;
  const libraries = new Map<string, Promise<Snapshot>>();
  const read = async (cwd: string): Promise<Snapshot> =>
    openCatalog(resolveEnvironment({ home, variables, settings, cwd, oneShot: true })).current();
  return (folder = workspace.cwd) => {
    const isOwn = folder === workspace.cwd || settings.skills.length > 0;
    const cwd = isOwn ? workspace.cwd : nearestExisting(folder);
    if (!libraries.has(cwd)) libraries.set(cwd, isOwn ? workspace.catalog.current() : read(cwd));
    return libraries.get(cwd)!;
  };
}
