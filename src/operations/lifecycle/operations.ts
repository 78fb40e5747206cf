import { z } from "zod";
import { archiveByName, listArchive, restoreSkill } from "../../evolve/lifecycle/archive.js";
import { makeRoom } from "../../evolve/lifecycle/cap.js";
import { cleanUp } from "../../evolve/lifecycle/cleanup.js";
import { skillName } from "../fields.js";
import { defineOperation } from "../operation.js";

export const cleanup = defineOperation({
  name: "cleanup",
  summary: "List the skills that have long been passed over.",
  role: "reviewer",
  input: z.object({ archive: z.boolean().optional().describe("Also archive those that nothing protects.") }),
  run: cleanUp,
});

export const archive = defineOperation({
  name: "archive",
  summary: "Take a skill out of the library, keeping its files.",
  role: "reviewer",
  input: z.object({
    skill: skillName,
    reason: z.string().max(2_000).optional(),
    force: z.boolean().optional().describe("Archive it although other skills need it, or another installer owns it."),
  }),
  run: (workspace, { skill, ...options }) => archiveByName(workspace, skill, options),
});

export const archived = defineOperation({
  name: "archive/list",
  summary: "List the archived skills, newest first.",
  role: "agent",
  input: z.object({}),
  run: async (workspace) => ({ skills: await listArchive(workspace) }),
});

export const restore = defineOperation({
  name: "restore",
  summary: "Bring an archived skill back, byte for byte.",
  role: "reviewer",
  input: z.object({ skill: skillName }),
  async run(workspace, { skill }) {
    const restored = await restoreSkill(workspace, skill);
    return { ...restored, evicted: (await makeRoom(workspace, restored.name)).map(({ name }) => name) };
  },
});

export const lifecycleOperations = [cleanup, archive, archived, restore];
