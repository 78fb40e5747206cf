import { groupBy } from "../base/collections.js";
import { quotation } from "../base/messages/catalogue.js";
import { findTranscripts } from "../hosts/transcripts/find-transcripts.js";
import { withCheckpoints } from "../records/import/checkpoints.js";
import { knownOutcomes, skillStatistics } from "../records/statistics.js";
import { countTurns, passedOverRequests, usedSkills } from "../records/usage.js";
import { type Finding, type LibraryCheck, suggestionFor } from "./check.js";
import { messages } from "./messages.js";

const EXAMPLES = 2;

const LATEST_OUTCOMES = 10;

const keepsFailing: LibraryCheck = {
  id: "keeps-failing",
  title: messages.failingTitle(),
  gain: 60,
  async run(workspace, snapshot) {
    const store = await workspace.store();
    const findings: Omit<Finding, "check">[] = [];
    for (const { skill, failures: ever } of await skillStatistics(store, { seenOnly: true })) {
      const profile = snapshot.withKey(skill);
      if (!profile || ever < LATEST_OUTCOMES / 2) continue;
      const latest = (await knownOutcomes(store, skill, 0)).slice(-LATEST_OUTCOMES);
      const failures = latest.filter(({ success }) => !success).length;
      const message = messages.failing({ failures, count: latest.length, skill });
      if (failures >= LATEST_OUTCOMES / 2)
        findings.push({ severity: "warning", skill: profile.name, path: profile.file, message });
    }
    return findings;
  },
};

const notImported: LibraryCheck = {
  id: "not-imported",
  title: messages.notImportedTitle(),
  gain: 15,
  async run(workspace) {
    // A library that was named outright need not be the one that the hosts use.
    const files = workspace.settings.skills.length > 0 ? [] : findTranscripts(workspace);
    if (files.length === 0) return [];
    for await (const { checkpoint } of withCheckpoints(await workspace.store(), files)) if (checkpoint) return [];
    const message = messages.notImported();
    return [{ severity: "suggestion", message }];
  },
};

const passedOver: LibraryCheck = {
  id: "passed-over",
  title: messages.passedOverTitle(),
  gain: 12,
  async run(workspace, snapshot) {
    const bySkill = groupBy(await passedOverRequests(await workspace.store()), ({ skill }) => skill);
    return [...bySkill]
      .sort(([, one], [, other]) => other.length - one.length)
      .flatMap(([key, rows]) => {
        const texts = rows.map(({ request }) => request);
        const profile = snapshot.withKey(key);
        const examples = [...new Set(texts)].slice(0, EXAMPLES).map(quotation);
        if (!profile) return [];
        return suggestionFor(profile, messages.passedOver({ count: texts.length, examples, skill: profile.name }));
      });
  },
};

const neverUsed: LibraryCheck = {
  id: "never-used",
  title: messages.neverUsedTitle(),
  gain: 0,
  async run(workspace, snapshot) {
    const store = await workspace.store();
    const turns = await countTurns(store);
    if (turns === 0) return [];
    const used = new Set((await usedSkills(store)).map((skill) => snapshot.withKey(skill)?.key));
    const message = messages.neverUsed({ count: turns });
    return snapshot
      .all()
      .filter(({ key, resident }) => !used.has(key) && !resident)
      .map((profile) => suggestionFor(profile, message));
  },
};

/** What recorded use says about the library. */
export const usageChecks: readonly LibraryCheck[] = [keepsFailing, notImported, passedOver, neverUsed];
