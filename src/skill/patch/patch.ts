import { z } from "zod";
import type { Message } from "../../base/messages/message.js";
import { messages } from "./messages.js";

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
export function summaryOfPatch(patch: Patch): Message {
  switch (patch.kind) {
    case "insert-step":
      return messages.insertStep({ step: patch.at, text: patch.text });
    case "reorder-steps":
      return messages.reorderSteps({ order: patch.order });
    case "extend-step":
      return messages.extendStep({ step: patch.step, text: patch.text });
    case "replace-text":
      return messages.replaceText({ old: patch.old, text: patch.text });
    case "add-reference":
      return messages.addReference({ name: patch.name, step: patch.step });
    case "add-error-rule":
      return messages.addErrorRule({ text: patch.text });
    case "add-synonyms":
      return messages.addSynonyms({ synonyms: patch.synonyms });
  }
}
