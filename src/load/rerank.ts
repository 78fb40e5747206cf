import type { LanguageModel } from "ai";
import { z } from "zod";
import { failed } from "../base/errors.js";
import { redactWithin } from "../base/redact.js";
import type { SkillProfile } from "../library/catalog.js";
import { askForJson } from "../models/ask-for-json.js";
import { messages } from "./messages.js";

export interface Conversation {
  readonly request: string;
  readonly recent: readonly string[];
}

const REQUEST_CHARACTERS = 2_000;
const TURN_CHARACTERS = 500;
const TURNS = 3;
const DESCRIPTION_CHARACTERS = 400;

const RESTATE = `You prepare a search for agent skills.
Restate what "request" asks for as separate, self-contained tasks in plain English, using "recent" only to resolve what it refers to.
Answer with JSON alone: {"tasks": ["..."]}. Give at most three.`;

const CHOOSE = `You choose skills for an AI agent.
From "skills", name those that "request" needs, best first and as few as possible. Name none if none fits.
Answer with JSON alone: {"skills": ["name"]}.`;

/** The request as separate tasks in English. */
export async function restate(model: LanguageModel, talk: Conversation, signal: AbortSignal): Promise<string[]> {
  const { tasks } = await askForJson(model, RESTATE, shown(talk), z.object({ tasks: z.array(z.string()) }), signal);
  return tasks.slice(0, 3).map((task) => task.slice(0, TURN_CHARACTERS));
}

/** The skills that the model picks, best first. It can only pick among `offered`. */
export async function pick(
  model: LanguageModel,
  talk: Conversation,
  offered: readonly SkillProfile[],
  signal: AbortSignal,
): Promise<SkillProfile[]> {
  const skills = offered.map(({ name, description }) => ({
    name,
    description: redactWithin(description, DESCRIPTION_CHARACTERS),
  }));
  const answer = z.object({ skills: z.array(z.string()) });
  const { skills: names } = await askForJson(model, CHOOSE, { ...shown(talk), skills }, answer, signal);
  const picked = [...new Set(names)].flatMap((name) => offered.find((profile) => profile.name === name) ?? []);
  if (names.length > 0 && picked.length === 0) throw failed(messages.nothingOfferedNamed());
  return picked;
}

function shown({ request, recent }: Conversation): object {
  return {
    recent: recent.slice(-TURNS).map((turn) => redactWithin(turn, TURN_CHARACTERS)),
    request: redactWithin(request, REQUEST_CHARACTERS),
  };
}
