import { z } from "zod";
import { collectStats } from "../../doctor/stats.js";
import { importAndPropose } from "../../evolve/observe/import.js";
import { forgetText } from "../../upkeep/forget/forget.js";
import { defineOperation } from "../operation.js";

export const importing = defineOperation({
  name: "import",
  summary: "Read what is new in the hosts' transcripts.",
  role: "local",
  input: z.object({ paths: z.array(z.string()).readonly().optional().describe("Transcript files or folders.") }),
  run: importAndPropose,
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

export const forget = defineOperation({
  name: "forget",
  summary: "Remove stored text, and keep its counts.",
  role: "admin",
  input: z.object({
    all: z.boolean().optional().describe("Everything. Otherwise, only what meets every condition given."),
    olderThan: z.int().min(0).optional().describe("What happened more than so many days ago."),
    session: z.string().min(1).optional().describe("One conversation."),
    skill: z.string().min(1).optional().describe("What used this skill."),
    matching: z.string().trim().min(1).max(1_000).optional().describe("What contains this text."),
    dryRun: z.boolean().optional().describe("Count, and remove nothing."),
  }),
  run: forgetText,
});

export const transcriptOperations = [importing, stats, forget];
