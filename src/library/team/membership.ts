import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Environment } from "../../base/settings/environment.js";

/** How this home belongs to a team. */
export interface Membership {
  /** `shared`: the library is the database's. `team`: a server's skills join this machine's. */
  readonly kind: "shared" | "team";
  /** Holds the copy of the team's skills, and what is known about it. */
  readonly folder: string;
  /** The skills folder within it. */
  readonly skills: string;
}

type HomeSettings = Pick<Environment, "home" | "settings">;

/** Skill folders named in the settings replace the shared library, as they replace the hosts' folders. */
export const sharesLibrary = ({ settings }: HomeSettings): boolean =>
  settings.database !== "" && settings.skills.length === 0;

export function membershipOf(environment: HomeSettings): Membership | undefined {
  const at = (kind: Membership["kind"], name: string): Membership => {
    const folder = join(environment.home, "team", name);
    return { kind, folder, skills: join(folder, "skills") };
  };
  if (sharesLibrary(environment)) return at("shared", "shared");
  return environment.settings.teamServer ? at("team", serverName(environment)) : undefined;
}

/** Each server has its own, so that records meant for one never reach another. */
export const outboxOf = (environment: HomeSettings): string =>
  join(environment.home, "outbox", serverName(environment));

const serverName = ({ settings }: HomeSettings): string =>
  crc32(settings.teamServer.trim().replace(/\/+$/, "")).toString(16);
