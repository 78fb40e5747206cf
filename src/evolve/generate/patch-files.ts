import { skillFileOf } from "../../library/parse-files.js";
import type { SkillFile } from "../../library/skill-files.js";
import { applyPatch } from "../../skill/patch/apply-patch.js";
import type { Patch } from "../../skill/patch/patch.js";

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
