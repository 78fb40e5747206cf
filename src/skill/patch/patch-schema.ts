import { z } from "zod";
import type { Patch } from "./patch.js";

const step = z.int().min(1);
const text = z.string().trim().min(1).max(1_000);

/** A patch that comes from outside. Its limits keep a patch small. */
export const patchSchema: z.ZodType<Patch> = z.discriminatedUnion("kind", [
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
