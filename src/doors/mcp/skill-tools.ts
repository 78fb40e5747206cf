import { z } from "zod";
import { RepertoireError } from "../../base/errors.js";
import type { SkillProfile } from "../../library/catalog.js";
import { compileContext } from "../../load/context/compile-context.js";
import { perform } from "../../operations/operation.js";
import { runs } from "../../operations/runs.js";
import { noteRouting } from "../../workspace/note-routing.js";
import type { Workspace } from "../../workspace/workspace.js";
import { defineTool } from "./tool.js";

const DESCRIPTION_CHARACTERS = 1_024;

interface Described {
  readonly name: string;
  readonly description: string;
  readonly score?: number;
}

export const findSkills = defineTool({
  name: "find_skills",
  description: "Find the skills for the user's request. Call it before any new task. wide adds near misses.",
  input: z.object({ request: z.string(), wide: z.boolean().optional() }),
  readOnly: true,
  async call(workspace, { request, wide }) {
    const routing = await workspace.router.route(request);
    const snapshot = await workspace.catalog.current();
    // Finding a skill is not yet using it.
    noteRouting(workspace, request, { ...routing, skills: [], dependencies: [] }, { source: "mcp" });
    const described = (found: readonly Omit<Described, "description">[]): Described[] =>
      found.map(({ name, score }) => ({
        name,
        description: (snapshot.find(name)?.description ?? "").replace(/\s+/g, " ").slice(0, DESCRIPTION_CHARACTERS),
        score,
      }));
    const skills = described(routing.skills);
    const residents = described(routing.residents);
    const others = routing.candidates.filter(({ name }) => !skills.some((chosen) => chosen.name === name));
    const nearMisses = described(wide ? others : []);
    const section = (title: string, list: readonly Described[]): string[] =>
      list.length > 0 ? [title, ...list.map(({ name, description }) => `- ${name}: ${description}`)] : [];
    const lines = [
      ...(skills.length > 0
        ? section("These fit; load_skill gives their text:", skills)
        : ["No skill fits this request."]),
      ...section("These apply to every request:", residents),
      ...section("Near misses:", nearMisses),
    ];
    return { text: lines.join("\n"), data: { skills, residents, nearMisses } };
  },
});

export const loadSkill = defineTool({
  name: "load_skill",
  description: "Get a skill's instructions.",
  input: z.object({ skill: z.string(), request: z.string().optional() }),
  readOnly: true,
  async call(workspace, { skill, request = "" }) {
    const profile = await permittedSkill(workspace, skill, request, "request");
    const snapshot = await workspace.catalog.current();
    const { text, tokens, parts } = compileContext(workspace, snapshot, {
      routing: { skills: [profile], residents: [] },
    });
    const loaded = parts.map(({ key }) => key);
    const cost = { tokens, listingTokens: snapshot.tokens.descriptions };
    workspace.noteRequest({ request, loaded, candidates: [], source: "mcp", ...cost });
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
  throw new RepertoireError(
    "conflict",
    `${profile.name} loads only when the user asks for it by name. If they did, pass their words as "${field}".`,
  );
}
