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
