import { z } from "zod";
import { learning } from "../../operations/learning.js";
import { perform } from "../../operations/operation.js";
import { defineTool } from "./tool.js";

export const learnTool = defineTool({
  name: "learn",
  description: "If the user asks: save a skill (see save-as-skill), or learn from past work.",
  input: z.object({ skill: z.looseObject({}).optional(), answers: z.looseObject({}).optional() }),
  async call(workspace, { skill, answers }) {
    if (skill) {
      const { status, reason, folder } = await perform(workspace, learning.save, { skill });
      return { text: status === "registered" ? `Saved in ${folder}.` : `Not saved. ${reason}` };
    }
    const { proposals, questions } = await perform(workspace, learning.learn, { questions: true, answers });
    if (questions.length > 0) {
      const closing = 'Call this again with answers: {"ID": answer, …}.';
      return { text: [...questions.map(({ id, prompt }) => `# Question ${id}\n\n${prompt}`), closing].join("\n\n") };
    }
    const listed = proposals.map(({ id, kind, skill, summary }) => `${id} (${kind}, ${skill}): ${summary}`);
    const closing = "`repertoire proposals ID` shows one. Run `repertoire approve ID` only once the user agrees.";
    return { text: listed.length > 0 ? [...listed, closing].join("\n") : "There is nothing to propose." };
  },
});
