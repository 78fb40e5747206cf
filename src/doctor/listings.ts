import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { hostsWith, namesWith } from "../hosts/registry.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";

/** What a host would put in every prompt to list its skills in full. */
export interface HostListing {
  readonly host: string;
  readonly skills: number;
  readonly tokens: number;
  readonly characters: number;
  /** The characters from which the host cuts its listing, with its default model. */
  readonly limit?: number;
}

/** A folder that the user named belongs to no host, so it is costed as if these read it. */
const USUAL_HOSTS = namesWith("listing");

export function hostListings(snapshot: Snapshot): HostListing[] {
  const listed = new Map<string, SkillProfile[]>();
  for (const profile of snapshot.all().filter(({ manualOnly }) => !manualOnly)) {
    // The library knows a skill by one path, though it may be linked or copied into other hosts' folders.
    const roots = snapshot.roots.filter(
      (root) => root === profile.root || (!root.plugin && existsSync(join(root.path, basename(profile.path)))),
    );
    for (const host of new Set(roots.flatMap(({ scope, hosts }) => (scope === "given" ? USUAL_HOSTS : hosts)))) {
      if (!listed.has(host)) listed.set(host, []);
      listed.get(host)!.push(profile);
    }
  }
  return [...listed]
    .map(([host, profiles]) => ({
      host,
      skills: profiles.length,
      tokens: profiles.reduce((sum, { listingTokens }) => sum + listingTokens, 0),
      characters: profiles.reduce((sum, { name, description }) => sum + `- ${name}: ${description}\n`.length, 0),
      limit: hostsWith("listing").find(({ name }) => name === host)?.listing.limit,
    }))
    .sort((one, other) => other.tokens - one.tokens);
}
