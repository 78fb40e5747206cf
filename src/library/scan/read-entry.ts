import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { invalid, textOf } from "../../base/errors.js";
import { decodeText } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import type { Text } from "../../base/messages/message.js";
import { estimateTokens } from "../../base/tokens.js";
import { forbidsImplicitUse, POLICY_FILE } from "../../hosts/skill-policy.js";
import { parseSkill } from "../../skill/parse-skill.js";
import type { SkillFields } from "../../skill/skill.js";
import { messages } from "./messages.js";
import { ABSENT, takeStamp } from "./stamp.js";

/** What one reading of a SKILL.md gave. */
export interface Reading extends SkillFields {
  /** Of SKILL.md alone. A version, in contrast, covers the whole folder. */
  readonly contentHash: string;
  /** The estimated cost of its body. */
  readonly tokens: number;
  /** The estimated cost of its line in a listing of names and descriptions. */
  readonly listingTokens: number;
  /** Where the body starts in the text of SKILL.md. */
  readonly bodyStart: number;
}

/** One SKILL.md that a scan found, whether or not it became a skill. */
export interface Entry {
  readonly file: string;
  /** Where the file really is, if it is itself a link. */
  readonly target?: string;
  /** The index of its root. */
  readonly root: number;
  /** Null when the path changed too lately for its stamp to be trusted. */
  readonly stamp: number | null;
  readonly policyStamp: number | null;
  /** Missing when the file cannot be a skill; `problems` then says why. */
  readonly reading?: Reading;
  readonly problems: readonly Text[];
  readonly copies?: readonly string[];
}

export const policyFileOf = (skillFile: string): string => join(dirname(skillFile), POLICY_FILE);

/** Reads a SKILL.md and its policy. Whatever goes wrong is one of the entry's problems. */
export function readEntry(location: Pick<Entry, "file" | "target" | "root">, maxBytes: number): Entry {
  const policyFile = policyFileOf(location.file);
  const stamped = { ...location, stamp: takeStamp(location.file), policyStamp: takeStamp(policyFile) };
  try {
    const bytes = readBounded(location.file, maxBytes);
    const text = decodeText(bytes, "The file");
    const { fields, body, warnings } = parseSkill(text, basename(dirname(location.file)));
    const problems: Text[] = [...warnings];
    const forbidden = stamped.policyStamp !== ABSENT && policyForbids(policyFile, maxBytes, problems);
    const reading = {
      ...fields,
      manualOnly: fields.manualOnly || forbidden,
      contentHash: contentHash(bytes),
      tokens: estimateTokens(body),
      listingTokens: estimateTokens(`- ${fields.name}: ${fields.description}\n`),
      bodyStart: text.length - body.length,
    };
    return { ...stamped, reading, problems };
  } catch (error) {
    return { ...stamped, problems: [textOf(error)] };
  }
}

function readBounded(file: string, maxBytes: number): Buffer {
  const stats = statSync(file);
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw invalid(messages.notRegular());
  if (stats.size > maxBytes) throw invalid(messages.tooLarge({ limit: maxBytes, setting: "maxSkillBytes" }));
  return readFileSync(file);
}

function policyForbids(file: string, maxBytes: number, problems: Text[]): boolean {
  try {
    return forbidsImplicitUse(decodeText(readBounded(file, maxBytes), "The file"));
  } catch (error) {
    problems.push(messages.policyUnreadable({ file: POLICY_FILE, cause: textOf(error) }));
    return true;
  }
}
