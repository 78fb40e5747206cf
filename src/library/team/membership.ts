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

type Place = Pick<Environment, "home" | "settings">;

/** Named folders take the shared library's place, as they take that of the hosts' folders. */
export const sharesLibrary = ({ settings }: Place): boolean => settings.database !== "" && settings.skills.length === 0;

export function membershipOf(place: Place): Membership | undefined {
  const at = (kind: Membership["kind"], name: string): Membership => {
    const folder = join(place.home, "team", name);
    return { kind, folder, skills: join(folder, "skills") };
  };
  if (sharesLibrary(place)) return at("shared", "shared");
  return place.settings.teamServer ? at("team", serverName(place)) : undefined;
}

/** Each server has its own, so that records meant for one never reach another. */
export const outboxOf = (place: Place): string => join(place.home, "outbox", serverName(place));

const serverName = ({ settings }: Place): string => crc32(settings.teamServer.trim().replace(/\/+$/, "")).toString(16);
