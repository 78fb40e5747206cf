import { rmSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { conflict, tryOr } from "../base/errors.js";
import { writeAtomically } from "../base/files.js";
import { isRecord, parseJsonc } from "../base/json.js";
import { OUR_NAME, type SettingsFile } from "../hosts/setup.js";
import type { Entries } from "./entries.js";
import { type Original, type Rewrite, readOriginal } from "./file-changes.js";
import type { FileNotes } from "./install-record.js";
import { editJson } from "./json-settings.js";
import { messages } from "./messages.js";
import { residueOf, withoutResidue } from "./residue.js";
import { editToml, readToml } from "./toml-settings.js";

const MODULE_HEADER = "// Written by `repertoire install`, and removed by `repertoire uninstall`.\n";

const isToml = ({ path }: SettingsFile): boolean => path.endsWith(".toml");

/** What gives a file just these entries of ours. With none, it is again as it was before the first install. */
export function rewriteFor(
  file: SettingsFile,
  entries: Entries,
  earlier: FileNotes = {},
): Rewrite & { notes?: FileNotes } {
  const original = readOriginal(file.path);
  const notes = original.bytes ? earlier : { created: true };
  const isCleared = !Object.values(entries).some((part) => (Array.isArray(part) ? part.length > 0 : part));
  // A file that never named us is left alone, however broken it is.
  if (isCleared && !notes.shrunk?.length && !original.text.includes(OUR_NAME)) return { original, text: original.text };

  const pristine = withoutResidue(edit(original.text, file, {}, notes).text, notes.residue);
  if (isCleared && !entries.plugin) {
    return { original, text: pristine === "" && (notes.created || file.module) ? undefined : pristine };
  }
  const edited = edit(original.text, file, entries, notes);
  const residue = residueOf(edit(edited.text, file, {}, edited.notes).text, pristine);
  return {
    original,
    text: edited.text === "" && notes.created ? undefined : edited.text,
    notes: { ...edited.notes, residue },
  };
}

function edit(
  text: string,
  file: SettingsFile,
  entries: Entries,
  notes: FileNotes,
): { text: string; notes: FileNotes } {
  if (isToml(file)) return { text: editToml(text, file, entries), notes };
  if (!file.module) return editJson(text, file, entries, notes);
  const isUsers = text !== "" && !text.startsWith(MODULE_HEADER);
  if (isUsers && entries.module) throw conflict(messages.notOurFile({ path: file.path }));
  return { text: isUsers ? text : entries.module ? MODULE_HEADER + entries.module : "", notes };
}

/**
 * Runs a host's plugin commands, which write its settings in a layout of their own. Where they changed nothing but what
 * declares our plugin, the file gets its bytes back, so that our editors can make that change and later undo it.
 */
export async function keepingLayout(files: readonly SettingsFile[], work: () => Promise<void>): Promise<void> {
  const originals = files.flatMap((file) => (file.plugin ? { file, original: readOriginal(file.path) } : []));
  try {
    await work();
  } finally {
    for (const { file, original } of originals) {
      const isSame = () => isDeepStrictEqual(othersIn(file, original), othersIn(file, readOriginal(file.path)));
      if (!tryOr(isSame, false)) continue;
      if (original.bytes) writeAtomically(file.path, original.bytes);
      else rmSync(file.path, { force: true });
    }
  }
}

/** A file's data, without what declares our plugin and without the tables that this leaves empty. */
function othersIn(file: SettingsFile, { text }: Original): unknown {
  const data = {
    ...((isToml(file) ? readToml(text, file.path) : parseJsonc(text.trim() || "{}")) as object),
  } as Record<string, unknown>;
  for (const { under, key } of file.plugin!("")) {
    const table = data[under];
    if (!isRecord(table)) continue;
    delete table[key];
    if (Object.keys(table).length === 0) delete data[under];
  }
  return data;
}
