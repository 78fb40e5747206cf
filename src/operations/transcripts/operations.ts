import { z } from "zod";
import { defineOperation } from "../operation.js";
import { importTranscripts } from "./import-transcripts.js";
import { collectStats } from "./stats.js";

export const importing = defineOperation({
  name: "import",
  summary: "Read what is new in the hosts' transcripts.",
  role: "local",
  input: z.object({ paths: z.array(z.string()).readonly().optional().describe("Transcript files or folders.") }),
  run: importTranscripts,
});

export const stats = defineOperation({
  name: "stats",
  summary: "Count loads, outcomes and tokens saved, by skill.",
  role: "agent",
  input: z.object({
    days: z.int().min(1).optional().describe("Only the last so many days."),
    skill: z.string().optional().describe("Only this skill."),
  }),
  run: collectStats,
});

export const transcriptOperations = [importing, stats];
