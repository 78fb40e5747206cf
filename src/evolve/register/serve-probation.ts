import { existsSync } from "node:fs";
import type { Catalog, Snapshot } from "../../library/catalog.js";
import { isSeenFrom } from "../../library/names.js";
import { drawVersion, readSplits, type Split } from "../../library/serving.js";
import { openRouter } from "../../load/router.js";
import type { Workspace } from "../../workspace/workspace.js";

/** Stands for the parent of a new skill. */
export const NO_SKILL = "";

type Library = Pick<Workspace, "catalog" | "router">;

/**
 * A new skill on probation lies in no skills folder, where hosts would show it to every session.
 * The sessions that are drawn for it get a library that has it.
 */
export function servingProbation(workspace: Workspace): Workspace {
  const libraries = new Map<string, Library>();
  return {
    ...workspace,
    libraryFor(session) {
      const drawn = readSplits(workspace.home).filter(
        (split) =>
          split.parent === NO_SKILL && isSeenFrom(workspace, split.skill) && drawVersion(split, session) !== NO_SKILL,
      );
      if (drawn.length === 0) return undefined;
      const id = drawn.map(({ candidate }) => candidate).join();
      if (!libraries.has(id)) libraries.set(id, libraryWith(workspace, drawn));
      return libraries.get(id);
    },
    async close() {
      for (const { router } of libraries.values()) await router.close();
      await workspace.close();
    },
  };
}

function libraryWith(workspace: Workspace, splits: readonly Split[]): Library {
  const overlaid = new WeakMap<Snapshot, Snapshot>();
  const catalog: Catalog = {
    ...workspace.catalog,
    async current() {
      const real = await workspace.catalog.current();
      if (overlaid.has(real)) return overlaid.get(real)!;
      const { withSkillFrom } = await import("../trials/overlay.js");
      let snapshot = real;
      for (const { skill: key, folder: path, candidate: purpose } of splits) {
        if (real.find(key) || !existsSync(path)) continue;
        snapshot = withSkillFrom(snapshot, { key, path, purpose }, workspace.settings.maxSkillBytes);
      }
      overlaid.set(real, snapshot);
      return snapshot;
    },
  };
  return { catalog, router: openRouter(workspace, catalog) };
}
