import { lstatSync, rmSync } from "node:fs";
import { createTwoFilesPatch } from "diff";
import { conflict } from "../base/errors.js";
import { decodeText, readBytesIfPresent, writeAtomically } from "../base/files.js";
import { redact } from "../base/redact.js";
import { messages } from "./messages.js";

export interface FileChange {
  readonly path: string;
  readonly action: "create" | "edit" | "delete";
  /** A unified diff, with any secret on the lines that it shows masked. */
  readonly diff: string;
}

/** A settings file as it was read. `text` is empty if there is none. */
export interface Original {
  readonly path: string;
  readonly bytes: Buffer | undefined;
  readonly text: string;
}

/** `text` is undefined if the file is to go. */
export interface Rewrite {
  readonly original: Original;
  readonly text: string | undefined;
}

const BYTE_ORDER_MARK = "\uFEFF";

export function readOriginal(path: string): Original {
  const bytes = readBytesIfPresent(path);
  return { path, bytes, text: bytes ? decodeText(bytes, path) : "" };
}

/** Describes the rewrites that change their file, and makes them unless it is a dry run. */
export function applyRewrites(rewrites: readonly Rewrite[], { dryRun }: { readonly dryRun?: boolean }): FileChange[] {
  const changing = rewrites.filter(({ original, text = "" }) => text !== original.text);
  if (!dryRun) for (const rewrite of changing) applyRewrite(rewrite);
  return changing.map(describeRewrite);
}

function describeRewrite({ original: { path, bytes, text: before }, text }: Rewrite): FileChange {
  const patch = createTwoFilesPatch(path, path, before, text ?? "", undefined, undefined, { context: 1 });
  const action = text === undefined ? "delete" : bytes ? "edit" : "create";
  return { path, action, diff: redact(patch.slice(patch.indexOf("\n@@") + 1)).trimEnd() };
}

/** A link, as from a dotfiles repository, stays a link, and the file keeps its mode and its byte-order mark. */
function applyRewrite({ original: { path, bytes }, text }: Rewrite): void {
  const now = readBytesIfPresent(path);
  if (now && bytes ? !now.equals(bytes) : now !== bytes) {
    throw conflict(messages.changedMeanwhile({ path }));
  }
  if (text === undefined && bytes && !lstatSync(path).isSymbolicLink()) rmSync(path);
  else {
    const mark = bytes?.toString("utf8", 0, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : "";
    writeAtomically(path, mark + (text ?? (/\.jsonc?$/.test(path) ? "{}\n" : "")));
  }
}
