import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { SKILL_LIMITS, type Skill, type SkillSource, skillEntry } from "@modelcontextprotocol/server/ext/skills";
import { failed, textOf } from "../../base/errors.js";
import { isHiddenPath } from "../../base/paths.js";
import type { SkillProfile } from "../../library/catalog.js";
import { isSkillFileName, listSkillFiles } from "../../library/skill-files.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isInstalled } from "./installed.js";
import { messages } from "./messages.js";

const PAGE = 50;

/**
 * The library as the MCP skills extension serves it, at `skill://<name>/<path>`. Clients check digests,
 * so the files are sent unchanged, and a skill that breaks the extension's rules is left to the tools.
 */
export function skillSource(workspace: Workspace): SkillSource {
  async function entryOf(profile: SkillProfile): Promise<Skill | undefined> {
    try {
      const files = [...publishedFiles(profile)].map(([path, file]) => [path, readFileSync(file)]);
      return await skillEntry(profile.name, Object.fromEntries(files));
    } catch (error) {
      workspace.notice(messages.leftOut({ skill: profile.name, problem: textOf(error) }));
      return undefined;
    }
  }

  async function locate(uri: string): Promise<{ profile?: SkillProfile; path: string }> {
    const [, name = "", path = ""] = /^skill:\/\/([^/]+)\/(.+)$/.exec(decodeURIComponent(uri)) ?? [];
    const profile = (await workspace.catalog.current()).find(name);
    return { profile: profile?.name === name ? profile : undefined, path };
  }

  return {
    async list({ cursor }) {
      if (cursor !== undefined && !cursor.startsWith("after:")) {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The cursor is not one that this server gave.");
      }
      if (!listsSkills(workspace)) return { skills: [] };
      const after = cursor?.slice("after:".length) ?? "";
      const rest = (await workspace.catalog.current())
        .all()
        .filter(({ key, manualOnly }) => !manualOnly && key > after)
        .sort((one, other) => (one.key < other.key ? -1 : 1));
      const skills: Skill[] = [];
      for (const profile of rest.slice(0, PAGE)) {
        const entry = await entryOf(profile);
        if (entry) skills.push(entry);
      }
      return { skills, nextCursor: rest.length > PAGE ? `after:${rest[PAGE - 1]!.key}` : undefined };
    },
    async get(uri) {
      const { profile, path } = await locate(uri);
      return profile && path === "SKILL.md" ? entryOf(profile) : undefined;
    },
    async read(uri) {
      const { profile, path } = await locate(uri);
      const file = profile && publishedFiles(profile).get(path);
      if (!file) return undefined;
      const bytes = readFileSync(file);
      return isUtf8(bytes) ? { text: bytes.toString() } : { bytes };
    },
  };
}

/**
 * A host lists these beside the skills that it finds itself, and in every request. So none are listed that came from
 * the hosts' folders, or that our hooks route. They can still be fetched.
 */
function listsSkills(workspace: Workspace): boolean {
  return workspace.token !== undefined || (workspace.settings.skills.length > 0 && !isInstalled(workspace));
}

/** Files by their path in the skill. Hidden ones may hold keys. */
function publishedFiles({ path: folder }: SkillProfile): Map<string, string> {
  const paths = listSkillFiles(folder, { maxSkillFiles: SKILL_LIMITS.files }).filter((path) => !isHiddenPath(path));
  const files = new Map(paths.map((path) => [isSkillFileName(path) ? "SKILL.md" : path, join(folder, path)]));
  const size = [...files.values()].reduce((sum, file) => sum + statSync(file).size, 0);
  if (size > SKILL_LIMITS.bytes) throw failed(messages.tooLarge({ limit: SKILL_LIMITS.bytes }));
  return files;
}
