import { mkdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { answerHook } from "../../src/doors/hook/answer.js";
import { readHookEvent } from "../../src/hosts/hook-events.js";
import { open } from "../../src/operations/open.js";
import { takeExamples } from "../../src/teach/answers.js";
import { modelVariables } from "../routing/labelled.js";
import { type SkillText, temporaryFolder, writeLibrary } from "./data.js";
import { ownRows } from "./real-prompts.js";

/** What a reply gave the model, read from its text. Skills go by their ids. */
export interface Heard {
  readonly text: string;
  readonly pasted: readonly string[];
  readonly offered: readonly string[];
}

export interface Hook {
  start(session: string): Promise<Heard>;
  /** Sends a prompt, and then the end of its turn. */
  prompt(session: string, prompt: string): Promise<Heard>;
  /** The best candidates for a prompt without its conversation. */
  topThree(prompt: string): Promise<string[]>;
  close(): Promise<void>;
}

/** A home of its own that shares the vectors of skills kept in `work`. */
export function homeBeside(work: string): string {
  const [home, vectors] = [temporaryFolder(), join(work, "home", "cache", "vectors")];
  for (const folder of [vectors, join(home, "cache")]) mkdirSync(folder, { recursive: true });
  symlinkSync(vectors, join(home, "cache", "vectors"));
  return home;
}

/** Claude Code's hook, in this process, for a user who has these skills and works in an empty project. */
export async function openHook(options: {
  readonly skills: readonly SkillText[];
  readonly work: string;
  readonly withVectors: boolean;
  readonly examples?: string;
}): Promise<Hook> {
  const [user, cwd] = [temporaryFolder(), temporaryFolder()];
  writeLibrary(options.skills, join(user, ".claude", "skills"));
  const variables = { HOME: user, ...(options.withVectors ? modelVariables : { REPERTOIRE_EMBEDDER: "none" }) };
  const workspace = open({
    home: homeBeside(options.work),
    cwd,
    variables,
  });
  if (options.examples)
    await takeExamples(
      workspace,
      ownRows(options.examples).map((value) => ({ value, where: "" })),
    );
  await workspace.router.index();
  const snapshot = await workspace.catalog.current();
  const idsOf = (names: readonly string[]): string[] =>
    names.flatMap((name) => snapshot.find(name) ?? []).map(({ path }) => basename(path));

  async function send(session: string, event: object): Promise<Heard> {
    const input = JSON.stringify({ session_id: session, cwd, ...event });
    const { json, keep } = await answerHook(workspace, readHookEvent("claude", input));
    keep();
    const text: string = JSON.parse(json).hookSpecificOutput?.additionalContext ?? "";
    const namesIn = (part: string, pattern: RegExp): string[] => [...part.matchAll(pattern)].map(([, name]) => name!);
    const lists = text.match(/^Skills (?:that|listed) .*(?:\n- .*)*/gm)?.join("\n") ?? "";
    return { text, pasted: idsOf(namesIn(text, /^# Skill: (.+)/gm)), offered: idsOf(namesIn(lists, /^- ([^\s:]+)/gm)) };
  }

  return {
    start: (session) => send(session, { hook_event_name: "SessionStart", source: "startup" }),
    async prompt(session, prompt) {
      const heard = await send(session, { hook_event_name: "UserPromptSubmit", prompt });
      await send(session, { hook_event_name: "Stop" });
      return heard;
    },
    topThree: async (prompt) =>
      (await workspace.router.route(prompt)).candidates.slice(0, 3).map(({ path }) => basename(path)),
    close: workspace.close,
  };
}
