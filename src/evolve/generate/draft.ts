import { brief } from "../../base/text.js";
import { versionOf } from "../../library/versions.js";
import { termSetOf } from "../../load/keywords/terms.js";
import { PatchError } from "../../skill/patch/edits.js";
import { describePatch, type Patch } from "../../skill/patch/patch.js";
import { coverage } from "../reflect/coverage.js";
import { patchFiles } from "./patch-files.js";
import type { Draft } from "./proposer.js";
import type { Repair } from "./repair.js";
import type { Subject } from "./subject.js";

const MOST_RELATED = 200;

/** The repair as a whole folder; nothing if it changes nothing, or does not fit the text. */
export function draftOf(
  subject: Subject,
  repair: Repair,
  origin: Draft["origin"],
  notice: (message: string) => void,
): Draft | undefined {
  const { rootCause, patches, failures, success } = repair;
  let files: Draft["files"];
  try {
    files = patchFiles(subject.files, patches);
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    notice(`A patch for ${subject.key} does not fit: ${error.message}`);
    return undefined;
  }
  if (versionOf(files) === subject.version) return undefined;
  const ids = failures.map(({ id }) => id);
  const used = origin === "model" ? ids.length : 1;
  return {
    skill: subject.key,
    parent: subject.version,
    files,
    patches,
    rootCause,
    origin,
    summary: `${summaryOf(patches)} ${repair.summary}`,
    idea: `${subject.key} ${repair.idea}`,
    evidence: [...ids.slice(0, used), ...(success ? [success] : [])],
    related: ids.slice(used, used + MOST_RELATED),
  };
}

const summaryOf = (patches: readonly Patch[]): string =>
  patches.map((patch) => brief(describePatch(patch), 160)).join(" ");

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
