import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { invalid } from "../base/errors.js";
import { parseFiles, skillFileOf, textOf } from "../library/read-skill.js";
import { isSkillFileName, readSkillFiles, type SkillFile } from "../library/skill-files.js";
import { readVersion } from "../library/versions.js";
import type { Workspace } from "../workspace/workspace.js";
import { register } from "./evolve.js";
import { messages } from "./messages.js";
import { openProposal } from "./register/open-proposal.js";
import { getProposal, type Proposal, updateProposal } from "./register/proposals.js";
import { wasTried } from "./trials/plan.js";
import { openTrials, type TrialOptions } from "./trials/session.js";
import { verifyProposal } from "./verify/verify-proposal.js";

export interface ProposeOptions extends TrialOptions {
  /** What to try it on. Default: the skill's recorded tasks, or else its evals. */
  readonly tasks?: readonly string[];
  /** Offers the files as a revision of this skill. */
  readonly as?: string;
  /** Registers a verified text change although a person wrote the skill. */
  readonly apply?: boolean;
}

export interface NamedFiles {
  readonly name: string;
  readonly files: readonly SkillFile[];
}

/** Reads a skill's folder, given that or its SKILL.md. Undefined if there is nothing at the path. */
export function readSkillFolder({ cwd, settings }: Workspace, path: string): NamedFiles | undefined {
  const given = resolve(cwd, path);
  if (!existsSync(given)) return undefined;
  const folder = isSkillFileName(basename(given)) ? dirname(given) : given;
  const files = statSync(folder).isDirectory() ? readSkillFiles(folder, settings) : [];
  if (!skillFileOf(files)) throw invalid(messages.notASkill({ path: given }));
  return { name: parseFiles(files, basename(folder)).fields.name, files };
}

/** Puts a skill's folder, or the files of an earlier proposal, through the same gates as a machine-made skill. */
export async function propose(workspace: Workspace, source: string, options: ProposeOptions = {}): Promise<Proposal> {
  const session = await openTrials(workspace, options);
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const earlier =
    /^[\da-f]{10}$/.test(source) && !existsSync(resolve(workspace.cwd, source)) && (await getProposal(store, source));
  const read = earlier
    ? { name: earlier.skill, files: await readVersion(store, earlier.candidate) }
    : readSkillFolder(workspace, source);
  if (!read) throw invalid(messages.noFolder({ path: resolve(workspace.cwd, source) }));
  const target = options.as ? snapshot.get(options.as) : undefined;
  const { name, files } = target ? asRevision(read, readSkillFiles(target.path, workspace.settings), target.key) : read;

  const { tasks, apply } = options;
  const summary = snapshot.find(name)
    ? messages.revision({ skill: name })
    : messages.newSkill({ description: parseFiles(files, name).fields.description });
  const draft = { skill: target?.key ?? name, files, summary, origin: "propose" };
  const origin = earlier ? { origin: earlier.origin, evidence: earlier.evidence, related: earlier.related } : {};
  let { proposal } = await openProposal(workspace, { ...draft, ...origin }, { tasks });
  // A refusal by trials stands, unless the tasks or the evaluator are others.
  const isRefusedByTrials = proposal.status === "rejected" && proposal.verdict === "reject" && proposal.tried;
  if (session && isRefusedByTrials && !(await wasTried(workspace, session, { ...proposal, given: tasks }))) {
    proposal = await updateProposal(store, proposal, { status: "open", verdict: "undecided" });
  }
  if (proposal.status === "open") ({ proposal } = await verifyProposal(workspace, session, proposal, tasks));
  const result = await register(workspace, proposal, apply);
  const isRefused = result.status === "rejected" || result.status === "rolled-back";
  return isRefused ? { ...result, verdict: "reject", verified: false } : result;
}

/** The files under the other skill's name, beside those of its own that they do not replace. */
function asRevision({ files }: NamedFiles, present: readonly SkillFile[], key: string): NamedFiles {
  const { name } = parseFiles(present, key).fields;
  const [main, presentMain] = [skillFileOf(files)!, skillFileOf(present)!];
  const text = textOf(main).replace(
    /^name[ \t]*:.*$/m,
    () => `name: ${/^[\w-]+$/.test(name) ? name : JSON.stringify(name)}`,
  );
  const renamed = { ...presentMain, content: Buffer.from(text) };
  const all = [...present, ...files.filter((file) => file !== main), renamed];
  return { name, files: [...new Map(all.map((file) => [file.path, file])).values()] };
}
