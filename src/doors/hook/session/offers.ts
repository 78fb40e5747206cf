import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { discoverRoots } from "../../../hosts/discover-roots.js";
import { HostFiles } from "../../../hosts/host-files.js";
import { SEARCH_SKILL } from "../../../hosts/skill-calls.js";
import type { SkillRoot } from "../../../hosts/skill-root.js";
import type { SkillProfile, Snapshot } from "../../../library/catalog.js";
import { readBody } from "../../../library/read-skill.js";
import { OFFER_HEADINGS, offerLine } from "../../../load/context/offer-line.js";
import { pathsIn } from "../../../load/context/paths-in-text.js";
import type { HookContext } from "./session.js";

export interface Offer {
  readonly profile: SkillProfile;
  /** Whether it is for the work at hand, or one that this user often needs. */
  readonly list: "request" | "standing";
  /** What is known beyond that it may suit. */
  readonly remark?: string;
}

/** How the model loads a skill, and under which name. */
interface Loading {
  readonly way: "tool" | "file" | "user";
  readonly name: string;
}

/** The offers as lists, each under one sentence. A way to load is explained once in a context. */
export function renderOffers(
  hook: HookContext,
  snapshot: Snapshot,
  offers: readonly Offer[],
): { text: string; explained: string[] } {
  const { offered, explained: before } = hook.session.state;
  const explained = new Set(before);
  const lists = new Map<string, string[]>();
  const reminders: string[] = [];
  const loadingOf = offers.length > 0 ? waysToLoad(hook, snapshot) : undefined;
  for (const { profile, list, remark } of offers) {
    const { way, name } = loadingOf!(profile);
    if (offered[profile.key] === profile.contentHash) {
      reminders.push(remark ? `${name} (${remark})` : name);
      continue;
    }
    const heading = `${OFFER_HEADINGS[list]}${explained.has(way) ? "" : `; ${explanationOf(hook, way)}`}:`;
    const lines = lists.get(`${list} ${way}`) ?? [heading];
    const file = way === "file" ? [profile.file, ...pathsIn(readBody(profile), profile, hook.workspace)] : [];
    const remarks = [remark, ...file].filter(Boolean).join("; ");
    lists.set(`${list} ${way}`, [...lines, offerLine({ ...profile, name }, remarks)]);
    if (way !== "user") explained.add(way);
  }
  const reminder = reminders.length > 0 ? [`${OFFER_HEADINGS.reminder}: ${reminders.join(", ")}.`] : [];
  return { text: [...[...lists.values()].flat(), ...reminder].join("\n"), explained: [...explained] };
}

function explanationOf({ event: { host, viaModule } }: HookContext, way: Loading["way"]): string {
  if (way === "tool") return `the ${host.skillTool!.name} tool loads one by name`;
  if (way === "user") return "only the user can load one, by starting a message with /name";
  // A host with a tool for skills does not let its model read every folder.
  const tool = viaModule ? `the skill ${SEARCH_SKILL}, with the name as args,` : "the load_skill tool";
  return `the file named holds each one's instructions${host.skillTool ? `, which ${tool} also gives` : ""}`;
}

/** The host's own tool needs no permission, and applies what only the host can. Failing that, there is the file. */
export function waysToLoad(hook: HookContext, snapshot: Snapshot): (profile: SkillProfile) => Loading {
  const { skillTool } = hook.event.host;
  const works = skillTool && !skillTool.isOff(hook.workspace, new HostFiles());
  const roots = works ? hostRoots(hook, snapshot) : [];
  return (profile) => {
    const root = rootHolding(hook, roots, profile);
    if (!works || !root) return { way: "file", name: profile.name };
    const name = skillTool.nameOf({ name: profile.name, folder: basename(profile.path), plugin: root.plugin });
    if (!profile.manualOnly) return { way: "tool", name };
    return profile.hostFeatures.length > 0 ? { way: "user", name } : { way: "file", name: profile.name };
  };
}

/** The folders that the host reads, which the library's own leave out if the user named those. */
export function hostRoots({ workspace, event }: HookContext, snapshot: Snapshot): SkillRoot[] {
  const { roots } = snapshot.roots.some(({ scope }) => scope === "given") ? discoverRoots(workspace) : snapshot;
  return roots.filter(({ hosts }) => hosts.includes(event.host.name));
}

/** The one of the host's folders in which it finds a skill. Installers keep it in one, and link it into the others. */
export function rootHolding(
  { event: { host } }: HookContext,
  roots: readonly SkillRoot[],
  { root, path, file }: SkillProfile,
): SkillRoot | undefined {
  if (roots.includes(root) && (root.plugin || !host.skipsSubfolders)) return root;
  return roots.find((own) => !own.plugin && existsSync(join(own.path, basename(path), basename(file))));
}
