import { z } from "zod";

const step = z.int().min(1);
const text = z.string().trim().min(1).max(1_000);

/** Its limits keep a patch from outside small. */
export const patchSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("insert-step"), at: step.describe("The number that the new step gets."), text }),
  z.object({
    kind: z.literal("reorder-steps"),
    order: z.array(step).describe("Every step's number, in the new order."),
  }),
  z.object({ kind: z.literal("extend-step"), step, text: text.describe("A sentence to add to the step.") }),
  z.object({
    kind: z.literal("replace-text"),
    old: text.describe("Text that stands in the skill exactly once."),
    text,
  }),
  z.object({
    kind: z.literal("add-reference"),
    name: z.string().max(64).describe("Lower-case words and hyphens; it becomes references/NAME.md."),
    content: z.string().trim().min(1).max(8_000),
    step: step.describe("The step that is to read it."),
  }),
  z.object({ kind: z.literal("add-error-rule"), text }),
  z.object({ kind: z.literal("add-synonyms"), synonyms: z.array(z.string().trim().min(1).max(80)).min(1).max(20) }),
]);

/** One small change to a skill. Steps count from 1, as the skill stands before the patch. */
export type Patch = Immutable<z.output<typeof patchSchema>>;

type Immutable<Fields> = { readonly [Name in keyof Fields]: Readonly<Fields[Name]> };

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
