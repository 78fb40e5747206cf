import { basename, dirname } from "node:path";
import { estimateTokens } from "../../../base/tokens.js";
import type { HookReply } from "../../../hosts/hook-events.js";
import { HostFiles } from "../../../hosts/host-files.js";
import { SEARCH_SKILL } from "../../../hosts/skill-calls.js";
import { readInstallations } from "../../../install/install-record.js";
import type { Snapshot } from "../../../library/catalog.js";
import { SEPARATOR } from "../../../load/context/fit.js";
import { offerLine } from "../../../load/context/offer-line.js";
import { waysToLoad } from "./offers.js";
import { sendSkills } from "./send-skills.js";
import type { HookContext } from "./session.js";
import { logSaving } from "./turn.js";

// What stands in for a host's list of skills: a way to search, and the likeliest names. A name costs a twentieth of a
// description, and lets the model find most of what routing misses.

/** About 70 names, however large the library. */
const NAME_TOKENS = 400;
const MOST_NAMES = 200;
/** Up to this size, the library's part of a list says more than names do, at little more cost. */
const SHORT_LIST_TOKENS = 2 * NAME_TOKENS;

interface Entry {
  readonly text: string;
  readonly name: string;
  readonly description: string;
}

/** The host's list, with names for the library's skills and one short line for each other. No context if it stays. */
export async function replaceListing(hook: HookContext): Promise<HookReply> {
  const { workspace, event } = hook;
  const { listing = "", host } = event;
  if (!host.listing?.entry || !readInstallations(workspace.home)[host.name]?.replaced) return {};
  const entries = [...listing.matchAll(host.listing.entry)].map(
    ([text, name = "", description = ""]): Entry => ({ text, name, description }),
  );
  const snapshot = await workspace.catalog.current();
  const routed = routedAmong(hook, snapshot, entries);
  const others = entries.filter((entry) => !routed.has(entry));
  const whole = [...routed.keys()].map(({ text }) => text).join("");

  const replacement = [
    listing.replace(host.listing.entry, "").trim(),
    ...others.map(({ name, description }) =>
      description ? offerLine({ name, description, whenToUse: "" }) : `- ${name}`,
    ),
    `- ${SEARCH_SKILL}: Searches the user's library of ${snapshot.size} skills for the task given as args. What the library finds or offers counts as listed here.`,
    estimateTokens(whole) <= SHORT_LIST_TOKENS ? whole.trim() : `Also available: ${await likeliestNames(hook, routed)}`,
  ].join("\n");
  const spared = estimateTokens(listing) - estimateTokens(replacement);
  if (spared <= 0) return {};
  logSaving(hook, spared);
  // A subagent has had no other hook, so its standing offers come here.
  const { context } = await sendSkills(hook, { skills: [], residents: [], isStart: true });
  return { context: [replacement, context].filter(Boolean).join(SEPARATOR) };
}

/** The entries that routing offers under the same name, with their keys. A host's own skill may share a name with one. */
function routedAmong(hook: HookContext, snapshot: Snapshot, entries: readonly Entry[]): Map<Entry, string> {
  const loadingOf = waysToLoad(hook, snapshot);
  const routed = new Map<Entry, string>();
  for (const entry of entries) {
    const profile = snapshot.find(entry.name);
    if (!profile) continue;
    const { way, name } = loadingOf(profile);
    if (way === "tool" && name === entry.name) routed.set(entry, profile.key);
  }
  return routed;
}

/** Without the standing offers, which have their lines. */
async function likeliestNames(hook: HookContext, routed: ReadonlyMap<Entry, string>): Promise<string> {
  const names = new Map([...routed].map(([{ name }, key]) => [key, name]));
  for (const { key } of await hook.standingOffers()) names.delete(key);
  const likely = (await hook.workspace.router.likeliest(MOST_NAMES)).flatMap(({ key }) => names.get(key) ?? []);
  return withinBudget([...new Set([...likely, ...names.values()])], (some) => some.join(", "));
}

/** For the start of a context, in a host whose list is switched off. Empty in any other. */
export async function inPlaceOfListing({ workspace, event }: HookContext): Promise<string> {
  const { listing } = event.host;
  const files = new HostFiles();
  if (!listing?.whenOff || !listing.isShrunk?.(workspace, files)) return "";
  const [{ HEADING, ownSkills }, { size }, likely] = await Promise.all([
    listing.whenOff(),
    workspace.catalog.current(),
    workspace.router.likeliest(MOST_NAMES),
  ]);
  return [
    HEADING,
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
