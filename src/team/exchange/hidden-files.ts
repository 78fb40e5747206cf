import { isHiddenPath } from "../../base/paths.js";
import type { Store } from "../../base/store/store.js";
import type { SkillVersion } from "../../library/team/mirror.js";
import { readVersion, storeFiles } from "../../library/versions.js";

/** Files such as `.env` may hold keys, so they stay on the machine that has them. */
export const isHidden = ({ path }: { readonly path: string }): boolean => isHiddenPath(path);

/** The version that other machines get: the same, without its hidden files. */
export async function publicVersion(store: Store, { skill, version }: SkillVersion): Promise<string> {
  const files = await readVersion(store, version);
  return storeFiles(
    store,
    skill,
    files.filter((file) => !isHidden(file)),
  );
}

export async function withPublicVersions(store: Store, skills: readonly SkillVersion[]): Promise<SkillVersion[]> {
  const rows = await store
    .selectFrom("versions")
    .select("version")
    .where((row) => row.or([row("files", "like", '%".%'), row("files", "like", "%/.%")]))
    .execute();
  const hiding = new Set(rows.map(({ version }) => version));
  const listed: SkillVersion[] = [];
  for (const each of skills) {
    listed.push(hiding.has(each.version) ? { ...each, version: await publicVersion(store, each) } : each);
  }
  return listed;
}
