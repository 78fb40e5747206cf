import { invalid, textOf } from "../../base/errors.js";
import { english, type Text } from "../../base/messages/message.js";
import type { Environment } from "../../base/settings/environment.js";
import { estimateTokens } from "../../base/tokens.js";
import type { Skill, SkillProfile, Snapshot } from "../../library/catalog.js";
import { type Need, withDependencies } from "../../library/dependencies.js";
import { profilesOf } from "../../library/names.js";
import { serveSkill } from "../../library/serving.js";
import { type Cap, type Fit, fit, remaining, SEPARATOR } from "./fit.js";
import { messages } from "./messages.js";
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
  readonly notes: readonly Text[];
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
  if (!(budget >= 0)) throw invalid(messages.badBudget({ budget }));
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
  const notes: Text[] = [];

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
          missing.filter((need) => need.skill === profile.name).map((need) => english(remarkOn(need, snapshot))),
        );
      } catch (error) {
        notes.push(messages.unreadable({ skill: profile.name, problem: textOf(error) }));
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
    ...missing.map((need) => messages.about({ skill: need.skill, remark: remarkOn(need, snapshot) })),
  ]);
}

function toolsOf(profile: SkillProfile, needs: readonly Need[]): string[] {
  return [...profile.tools, ...needs.filter(({ skill }) => skill === profile.name).map(({ dependency }) => dependency)];
}

function remarkOn({ dependency }: Need, snapshot: Snapshot): Text {
  return (snapshot.find(dependency) ? messages.needsManualSkill : messages.needsUnknown)({ dependency });
}

function assemble(
  placed: readonly Placed[],
  tools: readonly string[],
  maxTools: number,
  missing: readonly Need[],
  notes: readonly Text[],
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
    pointers.length > 0 && messages.pointedTo({ names: pointers }),
    omitted.length > 0 && messages.omitted({ names: [...new Set(omitted)] }),
    tools.length > maxTools && messages.tooManyTools({ limit: maxTools, names: tools.slice(maxTools) }),
  ];
  return {
    text,
    tokens: estimateTokens(text),
    skills,
    tools: tools.slice(0, maxTools),
    parts,
    pointers,
    missing,
    notes: [...leftOut.filter((note) => note !== false), ...notes],
  };
}
