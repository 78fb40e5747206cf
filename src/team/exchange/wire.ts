import { fromStored, toStored } from "../../base/messages/stored.js";
import { isHiddenPath } from "../../base/paths.js";
import type { Split } from "../../library/serving.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Listing, SkillVersion } from "../../library/team/mirror.js";
import type { Transfer } from "./receive.js";

/** A file as JSON carries it: `content` is base64. */
export interface WireFile {
  readonly path: string;
  readonly content: string;
  readonly executable: boolean;
}

export interface TeamListing extends Omit<Listing, "stamp"> {
  /** The stamp, under the name that the protocol has for it. */
  readonly mark: string;
  /** `version` is the one under which the candidate's files are fetched. */
  readonly probations: readonly (Omit<Split, "folder"> & SkillVersion)[];
}

/** A quarter of the body that a server reads by default. */
export const BYTES_PER_CALL = 2_000_000;

export const toWire = (files: readonly SkillFile[]): WireFile[] =>
  files.map((file) => ({ ...file, content: file.content.toString("base64") }));

export const fromWire = (files: readonly WireFile[]): SkillFile[] =>
  files.map(({ path, content, executable }) => ({ path, executable, content: Buffer.from(content, "base64") }));

/** Groups items so that each group fits one call, unless a single item is larger. */
export function* callsOf<Item>(items: Iterable<Item>, most: number): Generator<Item[]> {
  let [group, bytes]: [Item[], number] = [[], 0];
  for (const item of items) {
    const size = Buffer.byteLength(JSON.stringify(item));
    if (group.length > 0 && (bytes + size > BYTES_PER_CALL || group.length >= most)) {
      yield group;
      [group, bytes] = [[], 0];
    }
    group.push(item);
    bytes += size;
  }
  if (group.length > 0) yield group;
}

/** Files such as `.env` may hold keys, so they stay on the machine that has them. */
export const isHidden = ({ path }: { readonly path: string }): boolean => isHiddenPath(path);

export const withoutHidden = (files: readonly SkillFile[]): SkillFile[] => files.filter((file) => !isHidden(file));

/** A server words a reason for no command line, and in one language. So its stored form goes along, for the pusher's. */
export interface WireTransfer extends Transfer {
  readonly storedReason?: string;
}

export function transferToWire(transfer: Transfer): WireTransfer {
  return { ...transfer, storedReason: transfer.reason && toStored(transfer.reason) };
}

export function transferFromWire({ skill, result, reason, storedReason }: WireTransfer): Transfer {
  return { skill, result, reason: storedReason ? fromStored(storedReason) : reason };
}
