import { type Dirent, existsSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { codeOf, messageOf } from "../../base/errors.js";
import { lazy } from "../../base/lazy.js";
import type { Text } from "../../base/messages/message.js";
import { isInside } from "../../base/paths.js";
import type { Environment } from "../../base/settings/environment.js";
import type { SkillRoot } from "../../hosts/skill-root.js";
import type { Diagnostic } from "../../skill/skill.js";
import { canBeSkillFile, isSkillFileName, realBeforeLinks, skillFileAmong } from "../skill-files.js";
import { messages } from "./messages.js";
import type { Entry } from "./read-entry.js";
import { takeStamp } from "./stamp.js";

export type SkillLocation = Pick<Entry, "file" | "target" | "root">;

export interface Walk {
  /** Shallow ones first within each root, and each real file once. */
  readonly locations: SkillLocation[];
  /** The stamps of the folders without a skill, and of links that lead nowhere. */
  readonly folders: Map<string, number>;
  /** Links that were followed: a watch on their root does not reach what they lead to. */
  readonly links: string[];
  readonly diagnostics: Diagnostic[];
}

interface Folder {
  readonly path: string;
  readonly real: string;
  readonly depth: number;
}

const NEVER_SKILLS = new Set([".git", "node_modules", "__pycache__", ".venv", "__MACOSX"]);

/** Finds every SKILL.md. `known` gives the file of a folder whose skill has not changed, to save listing it. */
export function walk(
  roots: readonly SkillRoot[],
  { settings: limits, project, trusted }: Environment,
  known: (folder: string) => SkillLocation | undefined,
): Walk {
  const found: Walk = { locations: [], folders: new Map(), links: [], diagnostics: [] };
  const seen = new Set<string>();
  const isNew = (real: string): boolean => seen.size < seen.add(real).size;
  const report = (path: string, message: Text): void =>
    void found.diagnostics.push({ path, severity: "error", message });

  function follow(link: string): string | undefined {
    try {
      const real = realpathSync.native(link);
      found.links.push(link);
      return real;
    } catch (error) {
      found.folders.set(link, takeStamp(link));
      const [target, cause] = [readlinkSync(link), codeOf(error)];
      report(
        link,
        cause === "ENOENT" ? messages.linkToNothing({ target }) : messages.linkUnreachable({ target, cause }),
      );
      return undefined;
    }
  }

  const realProject = lazy(() => realpathSync.native(project));
  const isUntrusted = (root: number): boolean => !trusted && roots[root]!.scope === "project";

  /** A cloned repository's links could otherwise send a private file to the model, or the search over the whole disk. */
  function leavesUntrustedProject(path: string, real: string, root: number): boolean {
    if (!isUntrusted(root) || isInside(realProject(), real)) return false;
    // Hosts load a linked skill too, and it gives away nothing that is not a skill's.
    const isSkill = statSync(real).isDirectory() ? existsSync(join(real, "SKILL.md")) : isSkillFileName(basename(real));
    if (isSkill) return false;
    found.folders.set(path, takeStamp(path));
    report(path, messages.leavesProject());
    return true;
  }

  function skillBehind(link: string, root: number): string | undefined {
    const target = follow(link);
    if (!target || leavesUntrustedProject(link, target, root)) return undefined;
    if (canBeSkillFile(target)) return target;
    report(link, messages.linkNotMarkdown({ target: readlinkSync(link) }));
    return undefined;
  }

  function keep(folder: Folder, { file, target }: Omit<SkillLocation, "root">, root: number): void {
    if (isNew(target ?? join(folder.real, basename(file)))) found.locations.push({ file, target, root });
  }

  /** Takes the folder's skill, or else gives the folders in it. */
  function enter(folder: Folder, root: number): Folder[] {
    const unchanged = known(folder.path);
    if (unchanged) {
      if (unchanged.target) found.links.push(unchanged.file);
      keep(folder, unchanged, root);
      return [];
    }
    found.folders.set(folder.path, takeStamp(folder.path));
    const entries = readdirSync(folder.path, { withFileTypes: true }).sort(realBeforeLinks);
    const skill = skillFileAmong(entries);
    if (!skill) return foldersIn(folder, entries);
    const file = join(folder.path, skill.name);
    const target = skill.isSymbolicLink() ? skillBehind(file, root) : undefined;
    if (skill.isSymbolicLink() && !target) return [];
    keep(folder, { file, target }, root);
    // A stray SKILL.md at the top of a skills folder must not hide the skills beside it.
    if (folder.depth === 0) return foldersIn(folder, entries).filter(({ path }) => !isPartOfSkill(basename(path)));
    found.folders.delete(folder.path);
    return [];
  }

  function foldersIn(parent: Folder, entries: readonly Dirent[]): Folder[] {
    return entries.flatMap((entry) => {
      if (NEVER_SKILLS.has(entry.name)) return [];
      const path = join(parent.path, entry.name);
      if (/^skill\.md\.(txt|md)$/i.test(entry.name)) report(path, messages.misnamed());
      const linked = entry.isSymbolicLink() && !isSkillFileName(entry.name) ? follow(path) : undefined;
      if (!(linked ? statSync(linked).isDirectory() : entry.isDirectory())) return [];
      if (isDiscarded(entry.name)) return [];
      return { path, real: linked ?? join(parent.real, entry.name), depth: parent.depth + 1 };
    });
  }

  function limitReached(): Text | undefined {
    if (found.locations.length >= limits.maxSkills) return messages.tooManySkills({ limit: limits.maxSkills });
    if (found.folders.size >= limits.maxFolders) return messages.tooManyFolders({ limit: limits.maxFolders });
    return undefined;
  }

  for (const [root, { path }] of roots.entries()) {
    const queue: Folder[] = [{ path, real: realpathSync.native(path), depth: 0 }];
    for (const folder of queue) {
      if (leavesUntrustedProject(folder.path, folder.real, root) || !isNew(folder.real)) continue;
      const limit = limitReached();
      if (limit) {
        report(folder.path, limit);
        return found;
      }
      if (folder.depth > limits.maxDepth) {
        const message = messages.tooDeep({ limit: limits.maxDepth });
        found.diagnostics.push({ path: folder.path, severity: "warning", message });
        continue;
      }
      try {
        for (const child of enter(folder, root)) queue.push(child);
      } catch (error) {
        report(folder.path, messages.folderUnreadable({ cause: messageOf(error) }));
      }
    }
  }
  return found;
}

const isPartOfSkill = (name: string): boolean => /^(references?|scripts|assets|templates|examples|evals)$/.test(name);

/** Bins, our own drafts, and the skills that a host ships for itself. Other dot folders, such as `.curated`, count. */
const isDiscarded = (name: string): boolean => /^\.(trash|archive|repertoire|system$)/i.test(name);
