import { textOf } from "../../base/errors.js";
import type { Message, Text } from "../../base/messages/message.js";
import { mapText } from "../../base/messages/message.js";
import { brief } from "../../base/text.js";
import { skillFileOf } from "../../library/read-skill.js";
import type { SkillFile } from "../../library/skill-files.js";
import { versionOf } from "../../library/versions.js";
import { termSetOf } from "../../load/keywords/terms.js";
import { applyPatch } from "../../skill/patch/apply-patch.js";
import { PatchError } from "../../skill/patch/edits.js";
import type { Patch } from "../../skill/patch/patch.js";
import { summaryOfPatch } from "../../skill/patch/patch.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Failure } from "../observe/experience.js";
import type { RootCause } from "../reflect/cause.js";
import type { Draft as AnyDraft } from "../register/proposals.js";

import { coverage } from "./locate.js";
import { messages } from "./messages.js";
import type { PatchTarget } from "./target.js";

/** A change that reflection suggests. Its `skill` is a key, and the first of its `evidence` is a failure. */
export interface Draft extends Required<Omit<AnyDraft, "quotes" | "root">>, Pick<AnyDraft, "quotes"> {
  /** Empty for a new skill. */
  readonly patches: readonly Patch[];
  readonly rootCause: RootCause;
  readonly origin: "contrast" | "hint" | "correction" | "model";
}

/** Patches for one cause, with what they rest on. */
export interface Repair {
  readonly origin: Draft["origin"];
  readonly rootCause: RootCause;
  readonly summary: Text;
  readonly idea: string;
  readonly patches: readonly Patch[];
  /** The failures that it should put right; it was written from the first. */
  readonly failures: readonly Failure[];
  /** The id of a success that it was written from. */
  readonly example?: string;
}

export const MOST_RELATED = 200;

export const describePatch = (patch: Patch): Message => mapText(summaryOfPatch(patch), (text) => brief(text, 160));

/** The repair as a whole folder; nothing if it changes nothing, or does not fit the text. */
export function draftOf({ notice }: Workspace, target: PatchTarget, repair?: Repair): Draft | undefined {
  if (!repair) return undefined;
  const { origin, rootCause, patches, failures, example } = repair;
  let files: Draft["files"];
  try {
    files = patchFiles(target.files, patches);
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    notice(messages.patchUnfit({ skill: target.key, reason: textOf(error) }));
    return undefined;
  }
  if (versionOf(files) === target.version) return undefined;
  const ids = failures.map(({ id }) => id);
  const used = origin === "model" || origin === "correction" ? ids.length : 1;
  return {
    skill: target.key,
    parent: target.version,
    files,
    patches,
    rootCause,
    origin,
    summary: messages.described({ patches: patches.map(describePatch), why: repair.summary }),
    idea: `${target.key} ${repair.idea}`,
    evidence: [...ids.slice(0, used), ...(example ? [example] : [])],
    related: ids.slice(used, used + MOST_RELATED),
  };
}

/** Whether `kept` already makes the change that `other` would. */
export function makesSameChange(kept: Draft, other: Draft): boolean {
  const covers = (patch: Patch): boolean =>
    kept.patches.some((own) =>
      own.kind === "insert-step" && patch.kind === "insert-step"
        ? own.at === patch.at &&
          coverage(termSetOf(patch.text.replace(/^(?:Run|执行) /, "")), termSetOf(own.text)) === 1
        : JSON.stringify(own) === JSON.stringify(patch),
    );
  return other.patches.every(covers);
}

/** The folder after the patches, each applied to what the one before it left. */
export function patchFiles(files: readonly SkillFile[], patches: readonly Patch[]): SkillFile[] {
  const main = skillFileOf(files)!;
  const patched = new Map(files.map((file) => [file.path, file]));
  let text = main.content.toString();
  for (const patch of patches) {
    const { text: next, reference } = applyPatch(text, patch);
    text = next;
    if (reference)
      patched.set(reference.path, { ...reference, content: Buffer.from(reference.content), executable: false });
  }
  return [...patched.set(main.path, { ...main, content: Buffer.from(text) }).values()];
}
