import { readdirSync } from "node:fs";
import type { Settings } from "../base/settings/settings.js";
import { estimateTokens } from "../base/tokens.js";
import type { HostSetup } from "../hosts/install/host-setups.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";

export interface Listed {
  /** The folder names of the user's skills that the host lists and that routing can load in its place. */
  readonly skills: readonly string[];
  /** About what shrinking the listing saves on every model call. */
  readonly tokensSaved: number;
}

export function listedBy({ host, listing }: HostSetup, snapshot: Snapshot, settings: Settings): Listed {
  const entries = new Map<string, string>();
  for (const { path, scope, hosts } of snapshot.roots) {
    if (scope !== "user" || !hosts.includes(host)) continue;
    for (const name of readdirSync(path).sort()) {
      const skill = snapshot.find(name);
      if (!skill || skill.manualOnly) continue;
      entries.set(name, savedText(host, name, skill));
    }
  }
  const skills = [...entries.keys()];
  const room = (listing?.limit ?? 0) - (host === "claude" ? skills.join("\n- ").length : 0);
  const tokens = estimateTokens([...entries.values()].join("\n").slice(0, Math.max(0, room)));
  return { skills, tokensSaved: Math.max(0, tokens - (host === "codex" ? settings.codexListingTokens : 0)) };
}

/** What leaves a host's listing with one skill. */
function savedText(host: HostSetup["host"], name: string, { description, file }: SkillProfile): string {
  if (host === "claude") return description;
  // Codex may list no descriptions in the first place, so none are counted.
  if (host === "codex") return `- ${name}: (file: r0/${name}/SKILL.md)`;
  return `<skill><name>${name}</name><description>${description}</description><location>${file}</location></skill>`;
}
