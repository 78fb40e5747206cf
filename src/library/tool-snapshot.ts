import { contentHash } from "../base/hash.js";
import type { Environment } from "../base/settings/environment.js";
import { skillKey } from "../skill/skill.js";
import type { Snapshot } from "./catalog.js";
import { packInventory } from "./scan/inventory.js";
import { type Loaded, summarize } from "./scan/scan.js";
import { snapshotOf } from "./snapshot.js";

export interface DescribedTool {
  readonly name: string;
  readonly description?: string;
}

const NOTHING_DECLARED = {
  whenToUse: "",
  triggers: [],
  synonyms: [],
  dependencies: [],
  tools: [],
  stages: [],
  paths: [],
  resident: false,
  manualOnly: false,
  hostFeatures: [],
  tokens: 0,
  listingTokens: 0,
  bodyStart: 0,
};

/** An agent's tools as a library of skills that have no files, so that the router can rank them. */
export function toolSnapshot(environment: Environment, tools: readonly DescribedTool[]): Snapshot {
  const entries = tools.map(({ name, description = "" }): Loaded => {
    const reading = { ...NOTHING_DECLARED, name, description, contentHash: contentHash(description) };
    return { file: "", root: 0, stamp: null, policyStamp: null, problems: [], reading };
  });
  const inventory = packInventory({
    summary: summarize(entries, contentHash(JSON.stringify(tools)), [], 0),
    entries,
    keys: tools.map(({ name }) => skillKey(name)),
    aliases: [],
    contentHashes: entries.map(({ reading }) => reading.contentHash),
    stampedPaths: { paths: [], stamps: new Float64Array() },
    diagnostics: [],
  });
  const roots = [{ path: "", scope: "given" as const, hosts: [] }];
  return snapshotOf(environment, "tools", { roots, switchedOff: new Set(), problems: [] }, inventory);
}
