import { count, flag, number } from "../setting.js";

export const hosts = {
  warmProcess: flag(true, "Let hooks start a private process that keeps the index and the embedding model loaded.", {
    variable: "REPERTOIRE_WARM_PROCESS",
  }),
  warmIdleMinutes: number(60, "How long the warm process stays without a request.", { max: 10_080 }),
  warmWaitMs: count(1_500, "How long a hook waits for a running warm process before it answers by keywords.", {
    min: 100,
    max: 60_000,
  }),
  warmProjects: count(8, "The most project folders that the warm process keeps open.", { min: 1 }),
  hookQuickRouting: flag(
    true,
    "Let hooks embed a prompt once, and not also sentence by sentence, which finds a little more.",
  ),
  hookTimeoutSeconds: count(10, "The time limit that `install` gives each hook.", { min: 1 }),
  hookSessionDays: number(14, "How long hooks remember what a session has been sent."),
  codexListingTokens: count(300, "The size to which `install --shrink` cuts Codex's own skill listing.", {
    min: 1,
    max: 10_000,
  }),
};
