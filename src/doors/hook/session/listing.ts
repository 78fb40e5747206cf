import { basename, dirname } from "node:path";
import { estimateTokens } from "../../../base/tokens.js";
import type { HookReply } from "../../../hosts/hook-events.js";
import { HostFiles } from "../../../hosts/host-files.js";
import { SEARCH_SKILL } from "../../../hosts/skill-calls.js";
import { readInstallations } from "../../../install/install-record.js";
import { SEPARATOR } from "../../../load/context/fit.js";
import { waysToLoad } from "./offers.js";
import { sendSkills } from "./send-skills.js";
import type { HookContext } from "./session.js";
import { logSaving } from "./turn.js";

// What stands in for a host's list of skills: a way to search, and the likeliest names. A name costs a twentieth of a
// description, and lets the model find most of what routing misses.

/** About 80 names, however large the library. */
const NAME_TOKENS = 500;
const MOST_NAMES = 200;

/** The host's list without the skills that routing offers. No context if the list had better stay. */
export async function replaceListing(hook: HookContext): Promise<HookReply> {
  const { workspace, event } = hook;
  const { listing = "", host } = event;
  if (!readInstallations(workspace.home)[host.name]?.replaced) return {};
  const snapshot = await workspace.catalog.current();
  const loadingOf = waysToLoad(hook, snapshot);
  const routed = new Map<string, string>();
  const others = listing.split("\n").filter((line) => {
    const listed = host.listing?.entry?.exec(line)?.[1];
    const profile = listed && snapshot.find(listed);
    if (!profile || profile.manualOnly) return true;
    // Another skill of that name, such as one of the host's own, is not ours to take out.
    const { way, name } = loadingOf(profile);
    return !(way === "tool" && name === listed && routed.set(profile.key, name));
  });

  const likely = (await workspace.router.likeliest(MOST_NAMES)).flatMap(({ key }) => routed.get(key) ?? []);
  const names = withinBudget([...new Set([...likely, ...routed.values()])], (some) => some.join(", "));
  const search = `- ${SEARCH_SKILL}: Searches all ${snapshot.size} skills of the user's library for the task given as args. A skill that it finds, or that the library offers, counts as listed here.`;
  const replacement = [...others, search, `Also available, from the library: ${names}`].join("\n");
  const spared = estimateTokens(listing) - estimateTokens(replacement);
  // A short list says more than names do, at little more cost.
  if (spared < NAME_TOKENS) return {};
  logSaving(hook, spared);
  // A subagent has had no other hook, so its standing offers come here.
  const { context } = await sendSkills(hook, { skills: [], residents: [], isStart: true });
  return { context: [replacement, context].filter(Boolean).join(SEPARATOR) };
}

/** For the start of a context, in a host whose list is switched off. Empty in any other. */
export async function inPlaceOfListing({ workspace, event }: HookContext): Promise<string> {
  const { listing } = event.host;
  const files = new HostFiles();
  if (!listing?.whenOff || !listing.isShrunk?.(workspace, files)) return "";
  const [{ ownSkills }, { size }, likely] = await Promise.all([
    listing.whenOff(),
    workspace.catalog.current(),
    workspace.router.likeliest(MOST_NAMES),
  ]);
  return [
    `The user's library has ${size} skills. The find_skills tool of the repertoire MCP server searches them all, and load_skill gives one by name.`,
    "Some skills, by folder; each one's instructions are in FOLDER/NAME/SKILL.md:",
    withinBudget([...ownSkills(workspace, files), ...likely.map(({ path }) => path)], byFolder),
  ].join("\n");
}

function byFolder(skills: readonly string[]): string {
  const namesIn = (folder: string): string[] =>
    skills.filter((path) => dirname(path) === folder).map((path) => basename(path));
  return [...new Set(skills.map(dirname))].map((folder) => `- ${folder}: ${namesIn(folder).join(", ")}`).join("\n");
}

/** The text for as many of the first items as the budget for names allows. */
function withinBudget(items: readonly string[], textOf: (some: readonly string[]) => string): string {
  let count = 0;
  while (count < items.length && estimateTokens(textOf(items.slice(0, count + 1))) <= NAME_TOKENS) count++;
  return textOf(items.slice(0, count));
}
