import { messageOf, RepertoireError } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import { estimateTokens } from "../../base/tokens.js";
import type { Skill, SkillProfile, Snapshot } from "../../library/catalog.js";
import { type Need, withDependencies } from "../../library/dependencies.js";
import { profilesOf } from "../../library/names.js";
import { serveSkill } from "../../library/serving.js";
import { type Cap, type Fit, fit, remaining, SEPARATOR } from "./fit.js";
import { renderPointer, renderSkill } from "./render-skill.js";

export interface ContextRequest {
  readonly routing: {
    readonly skills: readonly { readonly name: string }[];
    readonly residents: readonly { readonly name: string }[];
  };
  /** The most tokens. Default: the `budget` setting. */
  readonly budget?: number;
  /** A further limit in a host's own unit. */
  readonly cap?: Cap;
  /** What the model already has, as `contentHash` by `key`. It is sent again only if it changed. */
  readonly sent?: Readonly<Record<string, string>>;
  /** The agent's tools, where known. A dependency on one of them is not missing. */
  readonly availableTools?: readonly string[];
  readonly session?: string;
  /** The caller offers what is not included whole, so a skill that only its host can load rightly is left out. */
  readonly canOffer?: boolean;
  /** A skill whose text matches would not reach the model as it is written, and is left out. */
  readonly garbled?: RegExp;
}

export interface ContextPart {
  readonly name: string;
  readonly key: string;
  readonly role: "resident" | "chosen" | "dependency";
  readonly form: Fit["form"];
  readonly contentHash: string;
  /** Set when a stored version serves, as on probation. */
  readonly version?: string;
  /** Where its scripts and references lie. */
  readonly folder: string;
  readonly tokens: number;
  /** Its place in the context's text. */
  readonly start: number;
  readonly end: number;
}

export interface Context {
  readonly text: string;
  /** An estimate that errs high. It never exceeds the budget. */
  readonly tokens: number;
  /** The skills included whole, in order. */
  readonly skills: readonly string[];
  /** The tools that the skills use, the best skill's first, up to the `maxTools` setting. */
  readonly tools: readonly string[];
  readonly parts: readonly ContextPart[];
  /** The skills that did not fit, and are only pointed to. */
  readonly pointers: readonly string[];
  /** Dependencies that are neither a skill that may load nor a known tool. */
  readonly missing: readonly Need[];
  /** What was left out, in sentences for the user. */
  readonly notes: readonly string[];
}

interface Placed extends Fit {
  readonly profile: SkillProfile;
  readonly role: ContextPart["role"];
  readonly served?: Skill;
}

/** Residents first, then each chosen skill with what it needs: each once, and all within the budget. */
export function compileContext(environment: Environment, snapshot: Snapshot, request: ContextRequest): Context {
  const { settings } = environment;
  const budget = request.budget ?? settings.budget;
  if (!(budget >= 0)) throw new RepertoireError("invalid", `The budget must be a number of tokens, not ${budget}.`);
  const caps = [{ limit: budget, measure: estimateTokens }, ...(request.cap ? [request.cap] : [])];
  const chosen = profilesOf(snapshot, request.routing.skills);
  const residents = profilesOf(snapshot, request.routing.residents);
  const everything = withDependencies(snapshot, [...chosen, ...residents]);
  const missing = [
    ...everything.tools.filter(
      ({ skill, dependency }) => ![...(request.availableTools ?? snapshot.get(skill).tools)].includes(dependency),
    ),
    ...everything.withheld,
  ];
  const notes: string[] = [];

  const place = (
    wanted: readonly SkillProfile[],
    role: Placed["role"],
    within: Cap[],
    skip: readonly Placed[],
  ): Placed[] => {
    const profiles = withDependencies(snapshot, wanted).skills.filter(
      ({ key, contentHash }) => request.sent?.[key] !== contentHash && !skip.some(({ profile }) => profile.key === key),
    );
    const served = new Map<string, Skill>();
    const whole = (profile: SkillProfile): string | undefined => {
      if (request.canOffer && profile.hostFeatures.length > 0) return undefined;
      try {
        const skill = serveSkill(environment, profile, request.session);
        served.set(profile.key, skill);
        if (request.garbled?.test(skill.body)) return undefined;
        return renderSkill(
          skill,
          environment,
          missing.filter((need) => need.skill === profile.name).map((need) => remarkOn(need, snapshot)),
        );
      } catch (error) {
        notes.push(`${profile.name} could not be read: ${messageOf(error)}`);
        return undefined;
      }
    };
    const entries = profiles.map((profile) => ({
      pointer: request.canOffer ? "" : renderPointer(profile),
      whole: () => whole(profile),
      leads: role === "chosen" && wanted.includes(profile),
    }));
    return fit(entries, within).map((result, index) => {
      const profile = profiles[index]!;
      return {
        ...result,
        profile,
        role: wanted.includes(profile) ? role : "dependency",
        served: served.get(profile.key),
      };
    });
  };

  // Their share does not depend on the request, so their bytes do not either, and a provider's cache keeps them.
  const residentCaps = [
    { limit: settings.residentBudget, measure: estimateTokens },
    ...caps.map(({ limit, measure }) => ({ limit: limit / 2, measure })),
  ];
  const first = place(residents, "resident", residentCaps, []);
  const rest = place(
    chosen,
    "chosen",
    remaining(caps, first),
    first.filter(({ form }) => form === "whole"),
  );
  const pointedTo = new Set(first.filter(({ form }) => form === "pointer").map(({ profile }) => profile.key));
  const placed = [...first, ...rest.filter(({ form, profile }) => form === "whole" || !pointedTo.has(profile.key))];

  const tools = [...new Set(everything.skills.flatMap((profile) => toolsOf(profile, everything.tools)))];
  return assemble(placed, tools, settings.maxTools, missing, [
    ...notes,
    ...missing.map((need) => `${need.skill}: ${remarkOn(need, snapshot)}`),
  ]);
}

function toolsOf(profile: SkillProfile, needs: readonly Need[]): string[] {
  return [...profile.tools, ...needs.filter(({ skill }) => skill === profile.name).map(({ dependency }) => dependency)];
}

function remarkOn({ dependency }: Need, snapshot: Snapshot): string {
  return snapshot.find(dependency)
    ? `It depends on the skill "${dependency}", which loads only when the user names it.`
    : `It depends on "${dependency}", which is not a skill here: it is missing unless the agent has a tool of that name.`;
}

function assemble(
  placed: readonly Placed[],
  tools: readonly string[],
  maxTools: number,
  missing: readonly Need[],
  notes: readonly string[],
): Context {
  let text = "";
  const parts = placed.map(
    ({ profile: { name, key, contentHash, path }, role, form, served, text: own }): ContextPart => {
      const { version, folder = path } = served ?? {};
      if (text && own) text += SEPARATOR;
      const start = text.length;
      text += own;
      return {
        name,
        key,
        role,
        form,
        contentHash,
        version,
        folder,
        tokens: estimateTokens(own),
        start,
        end: text.length,
      };
    },
  );
  const named = (wanted: Fit["form"]): string[] => parts.filter(({ form }) => form === wanted).map(({ name }) => name);
  const skills = named("whole");
  const pointers = named("pointer").filter((name) => !skills.includes(name));
  const omitted = named("omitted").filter((name) => !skills.includes(name) && !pointers.includes(name));
  const leftOut = [
    ["Over the budget, so only pointed to", pointers],
    ["Over the budget, so left out", [...new Set(omitted)]],
    [`Over the limit of ${maxTools} tools`, tools.slice(maxTools)],
  ] as const;
  return {
    text,
    tokens: estimateTokens(text),
    skills,
    tools: tools.slice(0, maxTools),
    parts,
    pointers,
    missing,
    notes: [
      ...leftOut.filter(([, names]) => names.length > 0).map(([why, names]) => `${why}: ${names.join(", ")}.`),
      ...notes,
    ],
  };
}
