import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isChineseProse } from "../../base/chinese.js";
import { conflict, invalid } from "../../base/errors.js";
import { decodeText, readBytesIfPresent, writeAtomically } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import { toStored } from "../../base/messages/stored.js";
import { isInside } from "../../base/paths.js";
import { redact } from "../../base/redact.js";
import { insertNew } from "../../base/store/store.js";
import { oneLine } from "../../base/text.js";
import { hosts } from "../../hosts/registry.js";
import { withSkillLock } from "../../library/change-log.js";
import { readVersion, storeFiles } from "../../library/versions.js";
import { newlineAt } from "../../skill/patch/edits.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "./messages.js";
import { ID_LENGTH, type Replacing, storeDraft } from "./open-proposal.js";
import {
  type Draft,
  findProposals,
  INSTRUCTIONS_KEY,
  type Proposal,
  type ProposalUpdate,
  updateProposal,
  wrongStatus,
} from "./proposals.js";
import type { Guard } from "./state.js";

const FILES = ["AGENTS.md", ...hosts.flatMap(({ instructionsFile }) => instructionsFile ?? [])];
const HEADINGS = { en: "## Learned rules", zh: "## 学到的规则" };

export const isInstructionsFile = (name: string): boolean =>
  FILES.some((file) => file.toLowerCase() === name.toLowerCase());

/** The file that a project has. With both or neither, the one that the host reads first. */
export function instructionsFileIn(project: string, host: string): string {
  const names = [hosts.find(({ name }) => name === host)?.instructionsFile ?? [], FILES].flat();
  return names.find((name) => existsSync(join(project, name))) ?? names[0]!;
}

/** The file's text with its byte-order mark, or undefined if it is missing. */
export function readInstructions(project: string, name: string): string | undefined {
  const path = join(project, name);
  if (!existsSync(path)) return undefined;
  // A repository could link the name to any file of the user's.
  if (!isInside(realpathSync(project), realpathSync(path)) || !statSync(path).isFile()) {
    throw conflict(messages.outsideProject({ path }));
  }
  const bytes = readBytesIfPresent(path)!;
  decodeText(bytes, path);
  return bytes.toString();
}

export interface Instruction extends Omit<Draft, "files"> {
  readonly folder: string;
  readonly line: string;
}

/** A line as it may stand in the file. It throws if the line holds a secret. */
export function checkedLine(line: string): string {
  if (redact(line) !== line || line.includes("[redacted]")) throw invalid(messages.lineHoldsSecret());
  // A host reads the file after an @, and a comment would hide from a reviewer.
  return oneLine(line.replace(/(?<=^|\s)@(?=\S)|<!--|(?!\s)[\p{Cc}\p{Cf}]/gu, "")).replace(/^- /, "");
}

/** The proposal holds the line alone, so it fits the file whatever else is edited there. */
export async function proposeInstruction(
  workspace: Workspace,
  instruction: Instruction,
  replacing?: Replacing,
): Promise<Proposal> {
  const { skill: name, folder, line, evidence = [], related = [], ...told } = instruction;
  const store = await workspace.store();
  const key = INSTRUCTIONS_KEY + contentHash(folder);
  const content = Buffer.from(`- ${checkedLine(line)}\n`);
  const candidate = await storeFiles(store, key, [{ path: name, content, executable: false }]);
  const id = contentHash(key + candidate).slice(0, ID_LENGTH);
  const state = { status: "open", verdict: "undecided", reason: messages.waitsForReview(), tried: false } as const;
  const made = { at: Date.now(), updatedAt: Date.now(), actor: workspace.actor, parent: null, afterChange: 0 };
  const texts = { summary: toStored(told.summary), reason: toStored(state.reason) };
  const record = { ...told, ...state, ...made, ...texts, id, skill: key, name, folder, candidate, evidence, related };
  return storeDraft(store, replacing, async (to) => {
    await insertNew(to, "proposals", [record]);
    return updateProposal(to, { id, status: "outdated", candidate }, state);
  });
}

export async function addInstruction(workspace: Workspace, proposal: Proposal, guard: Guard): Promise<Proposal> {
  if (proposal.registered) return proposal;
  if (!existsSync(proposal.folder))
    throw conflict(messages.folderGone({ proposal: proposal.id, path: proposal.folder }));
  const { actor } = workspace;
  return rewrite(
    withLine,
    workspace,
    proposal,
    { status: "registered", reason: messages.approved({ actor }), actor },
    guard,
  );
}

export const removeInstruction = (
  workspace: Workspace,
  proposal: Proposal,
  update: ProposalUpdate,
  guard: Guard,
): Promise<Proposal> => rewrite(withoutLine, workspace, proposal, update, guard);

/** The proposal that was last added to the present project's file, or else to any of that name. */
export async function lastInstruction(workspace: Workspace, name: string): Promise<Proposal> {
  const added = (await findProposals(await workspace.store(), { status: "registered" }))
    .filter(({ kind, skill }) => kind === "instructions" && skill.toLowerCase() === name.toLowerCase())
    .sort((one, other) => other.updatedAt - one.updatedAt);
  const folders = [...new Set(added.map(({ folder }) => folder))];
  const here = folders.find((folder) => isInside(folder, workspace.cwd));
  const isInRepository = existsSync(join(workspace.project, ".git"));
  const proposal = added.find(({ folder }) => folder === here || (folders.length === 1 && !isInRepository));
  if (proposal) return proposal;
  throw conflict(messages[folders.length > 0 ? "lineElsewhere" : "noLineAdded"]({ skill: name, folders }));
}

/** The file is written inside the transaction, so a failed write leaves the status as it was. */
async function rewrite(
  edit: (text: string | undefined, line: string) => string | undefined,
  { store }: Workspace,
  proposal: Proposal,
  update: ProposalUpdate,
  guard: Guard,
): Promise<Proposal> {
  const { key, folder, skill: name, candidate } = proposal;
  return withSkillLock(await store(), key, async (transaction) => {
    await guard(transaction);
    const [file] = await readVersion(transaction, candidate);
    const updated = await updateProposal(transaction, proposal, update);
    if (updated.status !== update.status) throw wrongStatus(updated);
    const text = edit(readInstructions(folder, name), file!.content.toString().trim());
    if (text === undefined) rmSync(join(folder, name), { force: true });
    else writeAtomically(join(folder, name), text, { mode: 0o644 });
    return updated;
  });
}

const headingIn = (text: string): string | undefined => Object.values(HEADINGS).find((title) => text.includes(title));

/** Puts the line first under our heading, which is made at the end of the text. No other byte changes. */
export function withLine(text: string | undefined, line: string): string {
  const title = headingIn(text ?? "") ?? HEADINGS[isChineseProse(text?.trim() || line) ? "zh" : "en"];
  if (text === undefined) return `${title}\n\n${line}\n`;
  if (text.split(/\r\n?|\n/).includes(line)) return text;
  const newline = newlineAt(text, 0);
  const heading = title + newline + newline;
  if (text.includes(heading)) return text.replace(heading, () => heading + line + newline);
  const end = text.trimEnd().length;
  return text.slice(0, end) + newline + newline + heading + line + text.slice(end);
}

/** Undoes `withLine`. Undefined if the file held nothing else. */
export function withoutLine(text: string | undefined, line: string): string | undefined {
  if (text === undefined || text === `${headingIn(text)}\n\n${line}\n`) return undefined;
  const newline = newlineAt(text, 0);
  const lines = text.split(newline);
  const at = lines.findIndex((each) => each.trimEnd() === line);
  if (at < 0) throw conflict(messages.lineEdited({ line }));
  const isAlone = at > 3 && lines[at - 2] === headingIn(text) && !lines[at - 3] && !lines[at + 1]?.trim();
  if (!isAlone) return lines.toSpliced(at, 1).join(newline);
  return lines.toSpliced(at - 4, 5, lines[at - 4] + lines[at]!.slice(line.length)).join(newline);
}
