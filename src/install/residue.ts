import { diffChars } from "diff";
import { contentHash } from "../base/hash.js";

/**
 * What taking our entries out does not undo, such as the braces that an empty file gained. It holds only the
 * characters that differ, as a settings file may hold keys.
 */
export interface Residue {
  /** The hash of the text that it applies to. */
  readonly of: string;
  /** In order: characters to keep, to drop, or to put back. */
  readonly edits: readonly { readonly keep?: number; readonly drop?: number; readonly put?: string }[];
}

export function residueOf(cleaned: string, original: string): Residue | undefined {
  if (cleaned === original) return undefined;
  const edits = diffChars(cleaned, original).map(({ added, removed, value }) =>
    added ? { put: value } : { [removed ? "drop" : "keep"]: value.length },
  );
  return { of: contentHash(cleaned), edits };
}

/** The original's very bytes, unless the user has edited the file since. */
export function withoutResidue(cleaned: string, residue: Residue | undefined): string {
  if (residue?.of !== contentHash(cleaned)) return cleaned;
  let [text, at] = ["", 0];
  for (const { keep = 0, drop = 0, put = "" } of residue.edits) {
    text += put + cleaned.slice(at, at + keep);
    at += keep + drop;
  }
  return text;
}
