import { z } from "zod";
import { conflict } from "../../base/errors.js";
import { newId } from "../../base/hash.js";
import { forModel } from "../../base/messages/catalogue.js";
import type { SkillProfile } from "../../library/catalog.js";
import { compileContext } from "../../load/context/compile-context.js";
import { perform } from "../../operations/operation.js";
import { runs } from "../../operations/runs.js";
import type { Workspace } from "../../workspace/workspace.js";
import { defineTool } from "./tool.js";

export const loadSkill = defineTool({
  name: "load_skill",
  description: "Get a skill's instructions.",
  input: z.object({ skill: z.string(), request: z.string().optional() }),
  readOnly: true,
  async call(workspace, { skill, request = "" }, connection) {
    const profile = await permittedSkill(workspace, skill, request, "request");
    const snapshot = await workspace.catalog.current();
    const { text, tokens, parts } = compileContext(workspace, snapshot, {
      routing: { skills: [profile], residents: [] },
    });
    const loaded = parts.map(({ key }) => key);
    const cost = { tokens, listingTokens: snapshot.tokens.descriptions };
    const id = newId();
    workspace.noteRequest({ id, request, loaded, candidates: [], source: "mcp", ...cost });
    connection.noteLoad(profile.key, { id, request });
    const paged = parts
      .filter(({ form }) => form !== "whole")
      .map(({ name }) => `\n\n${name} is too long to give at once: read_reference gives its SKILL.md in pages.`);
    return { text: text + paged.join("") };
  },
});

export const readReference = defineTool({
  name: "read_reference",
  description: "Read a file of a skill or run.",
  input: z.object({
    skill: z.string().optional(),
    run: z.string().optional(),
    path: z.string(),
    offset: z.number().optional(),
  }),
  readOnly: true,
  async call(workspace, input) {
    const { text, nextOffset } = await perform(workspace, runs.reference, input);
    return { text: nextOffset === undefined ? text : `${text}\n[The file goes on at offset ${nextOffset}.]` };
  },
});

/** A manual-only skill is given only if the user's request names it. */
export async function permittedSkill(
  workspace: Workspace,
  skill: string,
  request: string,
  field: string,
): Promise<SkillProfile> {
  const profile = (await workspace.catalog.current()).get(skill);
  if (!profile.manualOnly) return profile;
  const { skills } = await workspace.router.route(request);
  if (skills.some(({ name }) => name === profile.name)) return profile;
  throw conflict(
    forModel(
      `${profile.name} loads only when the user asks for it by name. If they did, pass their words as "${field}".`,
    ),
  );
}
