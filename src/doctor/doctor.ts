import { setImmediate } from "node:timers/promises";
import { textOf } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";
import { prepareDuplicates } from "../evolve/quality/duplicates.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";
import { readSkill } from "../library/read-skill.js";
import { outlineSkill } from "../skill/outline.js";
import type { Workspace } from "../workspace/workspace.js";
import { adviceFrom } from "./advice.js";
import type { Finding, Severity } from "./check.js";
import { libraryChecks } from "./library-checks.js";
import { type HostListing, hostListings } from "./listings.js";
import { messages } from "./messages.js";
import { skillChecks } from "./skill-checks.js";

export interface DoctorOptions {
  /** Check only these skills. Default: the whole library and what surrounds it. */
  readonly skills?: readonly string[];
}

export interface FindingGroup {
  readonly check: string;
  readonly title: Text;
  readonly severity: Severity;
  readonly count: number;
}

export interface Checkup {
  /** How many skills were checked. */
  readonly skills: number;
  /** The few findings, or steps of setting up, that are most worth acting on. */
  readonly advice: readonly Finding[];
  /** Worst first. */
  readonly findings: readonly Finding[];
  /** The findings counted by check and severity, in the same order. */
  readonly summary: readonly FindingGroup[];
  readonly listings: readonly HostListing[];
}

const SEVERITIES: readonly Severity[] = ["error", "warning", "suggestion"];

export async function checkUp(workspace: Workspace, { skills = [] }: DoctorOptions = {}): Promise<Checkup> {
  const snapshot = await workspace.catalog.current();
  const whole = skills.length === 0;
  const profiles = whole ? snapshot.all() : [...new Set(skills.map((name) => snapshot.get(name)))];
  const names = new Set(profiles.map(({ name }) => name));
  const found: Finding[] = [];
  for (const { id, title, run } of libraryChecks) {
    const findings = await run(workspace, snapshot).catch((error: unknown): Omit<Finding, "check">[] => [
      { severity: "error", message: messages.checkFailed({ title, problem: textOf(error) }) },
    ]);
    for (const finding of findings) if (whole || names.has(finding.skill ?? "")) found.push({ check: id, ...finding });
  }
  await prepareDuplicates(snapshot, workspace.progress);
  for (const [index, profile] of profiles.entries()) {
    for (const finding of checkSkill(workspace, snapshot, profile)) found.push(finding);
    workspace.progress({ activity: messages.checking(), done: index + 1, total: profiles.length });
    // A server answers other requests meanwhile.
    await setImmediate();
  }

  const groups = SEVERITIES.flatMap((severity) =>
    [...libraryChecks, ...skillChecks].map(({ id, title }) => ({
      check: id,
      title,
      severity,
      findings: found.filter((finding) => finding.check === id && finding.severity === severity),
    })),
  ).filter(({ findings }) => findings.length > 0);
  const findings = groups.flatMap((group) => group.findings);
  return {
    skills: profiles.length,
    advice: await adviceFrom(workspace, snapshot, findings, whole),
    findings,
    summary: groups.map(({ findings, ...group }) => ({ ...group, count: findings.length })),
    listings: whole ? hostListings(snapshot) : [],
  };
}

/** The findings of the checks that look at one skill. */
function checkSkill(workspace: Workspace, snapshot: Snapshot, profile: SkillProfile): Finding[] {
  const place = { skill: profile.name, path: profile.file };
  try {
    const skill = readSkill(profile);
    const examined = { workspace, snapshot, skill, outline: outlineSkill(skill.body, skill.fields.tools) };
    return skillChecks.flatMap(({ id, run }) => run(examined).map((remark) => ({ check: id, ...place, ...remark })));
  } catch (error) {
    return [{ check: "unreadable", ...place, severity: "error", message: textOf(error) }];
  }
}
