/** One small change to a skill. Steps count from 1, as the skill stands before the patch. */
export type Patch = Readonly<
  /** The new step gets the number `at`. */
  | { kind: "insert-step"; at: number; text: string }
  /** `order` lists every present step once, in its new place. */
  | { kind: "reorder-steps"; order: readonly number[] }
  /** Adds a sentence to a step. */
  | { kind: "extend-step"; step: number; text: string }
  /** A correction: `old` must stand exactly once in the body. */
  | { kind: "replace-text"; old: string; text: string }
  /** Writes references/`name`.md, and has `step` read it. */
  | { kind: "add-reference"; name: string; content: string; step: number }
  | { kind: "add-error-rule"; text: string }
  | { kind: "add-synonyms"; synonyms: readonly string[] }
>;

/** The patch in a few words, for a person. */
export function describePatch(patch: Patch): string {
  switch (patch.kind) {
    case "insert-step":
      return `Insert step ${patch.at}: ${patch.text}`;
    case "reorder-steps":
      return `Put the steps in the order ${patch.order.join(", ")}.`;
    case "extend-step":
      return `Add to step ${patch.step}: ${patch.text}`;
    case "replace-text":
      return `Replace "${patch.old}" with "${patch.text}".`;
    case "add-reference":
      return `Add the reference ${patch.name} to step ${patch.step}.`;
    case "add-error-rule":
      return `Add an error rule: ${patch.text}`;
    case "add-synonyms":
      return `Add the synonyms ${patch.synonyms.join(", ")}.`;
  }
}
