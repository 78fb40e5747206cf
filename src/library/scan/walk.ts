import { type Dirent, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { SkillRoot } from "../../hosts/skill-root.js";
import type { Settings } from "../../settings/settings.js";
import type { Diagnostic } from "../../skill/skill.js";
import { codeOf, messageOf } from "../../support/errors.js";
import { isSkillFileName } from "../skill-files.js";
import type { Entry } from "./entry.js";
import { takeStamp } from "./stamp.js";

export type Place = Pick<Entry, "file" | "target" | "root">;

export interface Walk {
  /** Shallow ones first within each root, and each real file once. */
  readonly places: Place[];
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

/** Finds every SKILL.md. `known` gives the place in a folder whose skill has not changed, to save listing it. */
export function walk(
  roots: readonly SkillRoot[],
  limits: Pick<Settings, "maxDepth" | "maxSkills" | "maxFolders">,
  known: (folder: string) => Place | undefined,
): Walk {
  const found: Walk = { places: [], folders: new Map(), links: [], diagnostics: [] };
  const seen = new Set<string>();
  const isNew = (real: string): boolean => seen.size < seen.add(real).size;
  const report = (path: string, message: string): void =>
    void found.diagnostics.push({ path, severity: "error", message });

  function follow(link: string): string | undefined {
    try {
      const real = realpathSync.native(link);
      found.links.push(link);
      return real;
    } catch (error) {
      found.folders.set(link, takeStamp(link));
      const cause = codeOf(error) === "ENOENT" ? "which does not exist" : `which cannot be reached (${codeOf(error)})`;
      report(link, `It is a link to ${readlinkSync(link)}, ${cause}.`);
      return undefined;
    }
  }

  function keep(folder: Folder, { file, target }: Omit<Place, "root">, root: number): void {
    if (isNew(target ?? join(folder.real, basename(file)))) found.places.push({ file, target, root });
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
    const skill = entries.find((entry) => isSkillFileName(entry.name) && !entry.isDirectory());
    if (!skill) return foldersIn(folder, entries);
    const file = join(folder.path, skill.name);
    const target = skill.isSymbolicLink() ? follow(file) : undefined;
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
      if (/^skill\.md\.(txt|md)$/i.test(entry.name)) report(path, "Rename it to SKILL.md to load it.");
      const linked = entry.isSymbolicLink() && !isSkillFileName(entry.name) ? follow(path) : undefined;
      if (!(linked ? statSync(linked).isDirectory() : entry.isDirectory())) return [];
      if (isSetAside(entry.name)) return [];
      return { path, real: linked ?? join(parent.real, entry.name), depth: parent.depth + 1 };
    });
  }

  function limitReached(): string | undefined {
    if (found.places.length >= limits.maxSkills) return `${limits.maxSkills} skills (the maxSkills setting)`;
    if (found.folders.size >= limits.maxFolders) return `${limits.maxFolders} folders (the maxFolders setting)`;
    return undefined;
  }

  for (const [root, { path }] of roots.entries()) {
    const queue: Folder[] = [{ path, real: realpathSync.native(path), depth: 0 }];
    for (const folder of queue) {
      if (!isNew(folder.real)) continue;
      const limit = limitReached();
      if (limit) {
        report(folder.path, `The search stopped here, after ${limit}.`);
        return found;
      }
      if (folder.depth > limits.maxDepth) {
        const message = `It is not searched, as it lies over ${limits.maxDepth} folders deep (the maxDepth setting).`;
        found.diagnostics.push({ path: folder.path, severity: "warning", message });
        continue;
      }
      try {
        for (const child of enter(folder, root)) queue.push(child);
      } catch (error) {
        report(folder.path, `The folder cannot be read: ${messageOf(error)}`);
      }
    }
  }
  return found;
}

const isPartOfSkill = (name: string): boolean => /^(references?|scripts|assets|templates|examples|evals)$/.test(name);

/** The bins of file managers, and our own drafts. Other dot folders, such as `.curated`, do hold skills. */
const isSetAside = (name: string): boolean => /^\.(trash|archive|repertoire)/i.test(name);

function realBeforeLinks(one: Dirent, other: Dirent): number {
  return Number(one.isSymbolicLink()) - Number(other.isSymbolicLink()) || (one.name < other.name ? -1 : 1);
}
