import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { failed, RepertoireError } from "../../base/errors.js";
import { editProposal } from "../../evolve/learn/edit.js";
import type { Estimate, LearnOptions } from "../../evolve/learn/learn.js";
import type { Proposal } from "../../evolve/register/proposals.js";
import { approveProposal, rejectProposal } from "../../evolve/register/review.js";
import { showProposal } from "../../evolve/register/show.js";
import { verifyOnRequest } from "../../evolve/steps/verify-on-request.js";
import { describeCost } from "../../models/budget.js";
import type { Workspace } from "../../workspace/workspace.js";
import { labelled, say } from "./language.js";
import { messages } from "./learn-messages.js";
import { isYes, print, prompt, warn } from "./terminal.js";
import { term } from "./terms.js";

type Agrees = (estimate: Estimate) => Promise<boolean>;

interface Dialogue {
  readonly options: LearnOptions;
  readonly agrees: Agrees;
  /** What the user typed in an edit of this proposal that was refused. */
  readonly refused: Map<string, string>;
}

const placeOf = ({ kind, folder, skill }: Proposal): string => (kind === "instructions" ? join(folder, skill) : folder);

export function describeLearned(proposal: Proposal): string {
  const { id, kind, skill, summary, quotes = [] } = proposal;
  const details = [summary, ...quotes.map(({ text }) => `> ${text}`), messages.place({ path: placeOf(proposal) })];
  return [labelled(`${id}  ${term(kind)}`, skill), ...details].map(say).join("\n  ");
}

/** Shows each proposal, and does what the user says with it. */
export async function walkThrough(
  workspace: Workspace,
  proposals: readonly Proposal[],
  options: LearnOptions,
  agrees: Agrees,
): Promise<void> {
  for (const [at, first] of proposals.entries()) {
    let id: string | undefined = first.id;
    const refused = new Map<string, string>();
    while (id) {
      const details = await showProposal(workspace, id);
      if (details.status !== "open") {
        print(labelled(details.skill, details.reason));
        break;
      }
      print(`\n[${at + 1}/${proposals.length}] ${describeLearned(details)}\n\n${details.diff}`);
      const answer = await prompt(messages.choose(), options.signal);
      options.signal?.throwIfAborted();
      if (/^(?:q|quit|退出)$/i.test(answer)) return;
      id = await act(workspace, details, answer.toLowerCase(), { options, agrees, refused }).catch((error: unknown) => {
        if (!(error instanceof RepertoireError)) throw error;
        warn(error.text);
        return details.id;
      });
    }
  }
}

/** Gives the id of the proposal to show again, unless the user is done with it. */
async function act(
  workspace: Workspace,
  proposal: Proposal,
  answer: string,
  { options, agrees, refused }: Dialogue,
): Promise<string | undefined> {
  const { id, skill } = proposal;
  const chose = (...words: string[]): boolean => words.some((word) => word.startsWith(answer));
  if (answer === "") return undefined;
  if (chose("keep", "保留") || isYes(answer)) {
    await approveProposal(workspace, id);
    print(messages.kept({ skill }));
    return undefined;
  }
  if (chose("drop", "丢弃")) {
    await rejectProposal(workspace, id);
    print(messages.dropped());
    return undefined;
  }
  if (chose("edit", "编辑"))
    return (await editProposal(workspace, proposal, (paths) => openEditor(workspace, paths), refused)).id;
  if (chose("verify", "验证")) await verify(workspace, id, options, agrees);
  return id;
}

async function verify(
  workspace: Workspace,
  id: string,
  { with: who, budget, signal }: LearnOptions,
  agrees: Agrees,
): Promise<void> {
  const planned = await verifyOnRequest(workspace, id, { with: who, budget, signal });
  if (planned.estimate.tokens === 0) return print(planned.proposal.reason);
  if (!(await agrees(planned.estimate))) return;
  const { proposal } = await verifyOnRequest(workspace, id, { with: who, budget, signal, yes: true });
  print(messages.verified({ reason: proposal.reason, cost: describeCost(proposal.tokens ?? 0, workspace.settings) }));
}

function openEditor({ variables }: Workspace, paths: readonly string[]): void {
  const isWindows = process.platform === "win32";
  const editor = variables.VISUAL || variables.EDITOR || (isWindows ? "notepad" : "vi");
  for (const path of paths) {
    // The setting may hold options, so it takes a shell. The path goes in a variable, where it stays text.
    const line = `${editor} ${isWindows ? '"%EDITED%"' : '"$EDITED"'}`;
    const { status } = spawnSync(line, { shell: true, stdio: "inherit", env: { ...variables, EDITED: path } });
    if (status !== 0) throw failed(messages.editorFailed({ editor, file: basename(path) }));
  }
}
