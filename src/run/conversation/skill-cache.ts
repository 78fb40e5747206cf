import { basename } from "node:path";
import { textOf } from "../../base/errors.js";
import { isWithoutDatabase } from "../../base/store/database-file.js";
import type { Skill, SkillProfile, Snapshot } from "../../library/catalog.js";
import { withDependencies } from "../../library/dependencies.js";
import { readSkill } from "../../library/read-skill.js";
import { serveSkill } from "../../library/serving.js";
import { readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { checkoutVersion, versionOf } from "../../library/versions.js";
import { renderSkill } from "../../load/context/render-skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "../messages.js";

/** A skill with all that is needed to use it without touching its folder again. */
export interface CachedSkill {
  readonly skill: Skill;
  readonly files: readonly SkillFile[];
  /** As the model reads it. */
  readonly text: string;
}

/** Reads skills ahead of need, so that no tool call waits for a file. */
export class SkillCache {
  readonly #workspace: Workspace;
  readonly #session: string;
  #skills = new Map<string, CachedSkill | undefined>();

  constructor(workspace: Workspace, session: string) {
    this.#workspace = workspace;
    this.#session = session;
  }

  /** Replaces what is cached with these skills, as they now stand, and what they depend on. */
  prefetch(snapshot: Snapshot, profiles: readonly SkillProfile[]): void {
    this.#skills = new Map();
    for (const profile of withDependencies(snapshot, profiles).skills) this.take(profile);
  }

  /** Undefined, with a notice, if the skill cannot be read. */
  take(profile: SkillProfile): CachedSkill | undefined {
    if (!this.#skills.has(profile.key)) {
      try {
        this.#skills.set(profile.key, this.#read(serveSkill(this.#workspace, profile, this.#session)));
      } catch (error) {
        this.#skills.set(profile.key, undefined);
        this.#workspace.notice(messages.skillUnreadable({ skill: profile.name, problem: textOf(error) }));
      }
    }
    return this.#skills.get(profile.key);
  }

  /** The version that a run is pinned to. Undefined if the skill has changed, and no database has kept the old one. */
  async takeVersion(profile: SkillProfile, version: string): Promise<CachedSkill | undefined> {
    try {
      const folder = await checkoutVersion(await this.#workspace.store(), this.#workspace.home, version);
      return this.#read(readSkill(profile, folder));
    } catch (error) {
      // Without a database, or a home to unpack it in, the skill's own folder may still hold it.
      const current = this.take(profile);
      if (current && versionOf(current.files) === version) return current;
      if (isWithoutDatabase(error)) return undefined;
      throw error;
    }
  }

  #read(skill: Skill): CachedSkill {
    return { skill, files: this.#filesOf(skill), text: renderSkill(skill, this.#workspace) };
  }

  #filesOf({ folder, profile, text }: Skill): SkillFile[] {
    try {
      return readSkillFiles(folder, this.#workspace.settings);
    } catch (error) {
      this.#workspace.notice(messages.withoutFiles({ skill: profile.name, problem: textOf(error) }));
      return [{ path: basename(profile.file), content: Buffer.from(text), executable: false }];
    }
  }
}
