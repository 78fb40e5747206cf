import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { failed, invalid, notFound } from "../base/errors.js";
import { decodeText } from "../base/files.js";
import { firstOf } from "../base/messages/catalogue.js";
import { isHiddenPath } from "../base/paths.js";
import { serveSkill } from "../library/serving.js";
import { isSkillFileName, listSkillFiles } from "../library/skill-files.js";
import { checkoutVersion } from "../library/versions.js";
import { withPaths } from "../load/context/paths-in-text.js";
import { FOLDER_PLACEHOLDER } from "../skill/skill.js";
import type { Workspace } from "../workspace/workspace.js";
import { messages } from "./messages.js";
import { getRun } from "./stored-runs.js";

export interface ReferenceRequest {
  /** A skill's name. The version that serves now is read. */
  readonly skill?: string;
  /** A run's id, in place of `skill`. The version that it is pinned to is read. */
  readonly run?: string;
  /** From the skill's folder, such as `references/report_template.md`. */
  readonly path: string;
  /** The character to start at. */
  readonly offset?: number;
  readonly session?: string;
}

export interface Page {
  readonly text: string;
  /** Where to go on, if the file has more. */
  readonly nextOffset?: number;
}

export interface Reference extends Page {
  readonly skill: string;
  readonly path: string;
}

const FILES_NAMED = 20;

/** Reads one text file of a skill, a page at a time. */
export async function readReference(workspace: Workspace, request: ReferenceRequest): Promise<Reference> {
  const { settings } = workspace;
  const { name, folder } = await locate(workspace, request);
  const path = ownPath(listSkillFiles(folder, settings), request.path, name);
  if (statSync(join(folder, path)).size > settings.maxSkillFolderBytes) {
    throw failed(messages.largeFile({ path, setting: "maxSkillFolderBytes", limit: settings.maxSkillFolderBytes }));
  }
  const written = decodeText(readFileSync(join(folder, path)), path);
  const profile = isSkillFileName(path) && (await workspace.catalog.current()).find(name);
  const text = profile ? withPaths(written, { profile, folder }, workspace) : written;
  return { skill: name, path, ...pageOf(text, request.offset ?? 0, settings.maxResultCharacters) };
}

async function locate(
  workspace: Workspace,
  { skill, run, session }: ReferenceRequest,
): Promise<{ name: string; folder: string }> {
  if (run) {
    const store = await workspace.store();
    const { name, version } = await getRun(store, run);
    return { name, folder: await checkoutVersion(store, workspace.home, version) };
  }
  if (!skill) throw invalid(messages.unnamed());
  const profile = (await workspace.catalog.current()).get(skill);
  return { name: profile.name, folder: serveSkill(workspace, profile, session).folder };
}

/** Picks a path from the skill's own list, so that none can lead out of its folder. Hidden files may hold keys. */
export function ownPath(paths: readonly string[], asked: string, skill: string): string {
  const shown = paths.filter((path) => !isHiddenPath(path));
  const wanted = posix.normalize(asked.replaceAll("\\", "/").replace(new RegExp(`^${FOLDER_PLACEHOLDER}/`), ""));
  const found = shown.find((path) => path.normalize() === wanted.normalize());
  if (found) return found;
  throw notFound(messages.noFile({ skill, path: asked, files: firstOf(shown, FILES_NAMED) }));
}

/** At most `limit` characters from `offset`, ending with a line where one ends in the second half. */
export function pageOf(text: string, offset: number, limit: number): Page {
  if (text.length <= offset + limit) return { text: text.slice(offset) };
  const page = text.slice(offset, offset + limit).replace(/[\ud800-\udbff]$/, "");
  const lineEnd = page.lastIndexOf("\n") + 1;
  const length = lineEnd > limit / 2 ? lineEnd : page.length;
  return { text: page.slice(0, length), nextOffset: offset + length };
}
