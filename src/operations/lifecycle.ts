import { lazyImport } from "../base/lazy-import.js";
import { flag, optional, skillName, text } from "./fields.js";
import { operation } from "./operation.js";
import { seen, seenFlag } from "./review.js";

const { cleanUp } = lazyImport(() => import("../evolve/lifecycle/cleanup.js"));
const { archiveByName, listArchive, restoreSkill } = lazyImport(() => import("../evolve/lifecycle/archive.js"));

export const lifecycle = {
  cleanup: operation({
    summary: "List the skills that have long been passed over.",
    role: "reviewer",
    input: { archive: flag("Also archive the machine-made ones that nothing depends on.") },
    run: cleanUp,
  }),
  archive: operation({
    summary: "Take a skill out of the library, keeping its files.",
    role: "reviewer",
    input: {
      skill: skillName,
      reason: optional(text(2_000), "Why."),
      force: flag("Archive it although other skills need it, or another installer owns it."),
      seen,
    },
    flags: seenFlag,
    command: "archive [skill]",
    run: (workspace, { skill, ...options }) => archiveByName(workspace, skill, options),
  }),
  "archive/list": operation({
    summary: "List the archived skills, newest first.",
    role: "agent",
    command: false,
    method: "archived",
    run: async (workspace) => ({ skills: await listArchive(workspace) }),
  }),
  restore: operation({
    summary: "Bring an archived skill back, byte for byte.",
    role: "reviewer",
    input: { skill: skillName, seen },
    flags: seenFlag,
    run: (workspace, { skill, seen }) => restoreSkill(workspace, skill, { seen }),
  }),
};
