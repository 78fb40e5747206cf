import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readJsonIfIntact, writeAtomically } from "../base/files.js";
import type { Message } from "../base/messages/message.js";
import { messages } from "./messages.js";

// One small file for each proposal that the user has not heard of, so that a hook need not open the database.

const folderIn = (home: string): string => join(home, "announcements");

export function announceProposal(home: string, id: string, skill: string): void {
  writeAtomically(join(folderIn(home), `${id}.json`), JSON.stringify({ format: 1, id, skill }), { durable: false });
}

/** For a proposal that the user has dealt with already. */
export function withdrawAnnouncement(home: string, id: string): void {
  rmSync(join(folderIn(home), `${id}.json`), { force: true });
}

/** One line for the user, not the model, about new proposals. Each is told once, and no transcript is quoted. */
export function takeProposalNotice(home: string): Message | undefined {
  const names = existsSync(folderIn(home)) ? readdirSync(folderIn(home)).filter((name) => name.endsWith(".json")) : [];
  const fresh = names.flatMap((name) => {
    const file = join(folderIn(home), name);
    const told = readJsonIfIntact(file) as { id: string; skill: string } | undefined;
    rmSync(file, { force: true });
    return told?.skill ? [told] : [];
  });
  const [first] = fresh;
  if (!first) return undefined;
  if (fresh.length > 1) return messages.manyProposals({ count: fresh.length });
  const skill = first.skill.replace(/[^\p{L}\p{N}:.-]+/gu, "-");
  return messages.oneProposal({ skill, proposal: first.id });
}
