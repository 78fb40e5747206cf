import { estimateTokens } from "../../base/tokens.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { withDependencies } from "../../library/dependencies.js";
import { profilesOf } from "../../library/names.js";
import { compileContext } from "../../load/context/compile-context.js";
import { OFFER_HEADINGS, offerList } from "../../load/context/offer-line.js";
import { isGoingOn } from "../../load/intent/going-on.js";
import type { SkillReference } from "../../load/routing.js";
import type { Context } from "./context.js";

/** Puts the residents and the standing offers in the instructions. The offers are chosen once, so their bytes stay. */
export async function compileInstructions(
  context: Context,
  snapshot: Snapshot,
  residents: readonly SkillReference[],
): Promise<void> {
  const { workspace, session, tools, set } = context;
  const request = { routing: { skills: [], residents }, session, availableTools: tools.names, canOffer: true };
  const compiled = compileContext(workspace, snapshot, request);
  const keys = compiled.parts.filter(({ form }) => form === "whole").map(({ key }) => key);
  const left = withDependencies(snapshot, profilesOf(snapshot, residents)).skills.filter(
    ({ key }) => !keys.includes(key),
  );
  context.standing ??= (await workspace.router.standingOffers()).map(({ name }) => ({ name }));
  const text = [
    compiled.text,
    offerList(OFFER_HEADINGS.resident, left),
    offerList(OFFER_HEADINGS.standing, profilesOf(snapshot, context.standing)),
  ]
    .filter(Boolean)
    .join("\n\n");
  set.residents = { text, tokens: estimateTokens(text), keys };
}

export function wasOffered({ attachments, standing = [] }: Context, { key, name }: SkillProfile): boolean {
  return standing.some((skill) => skill.name === name) || attachments.all.some(({ offers }) => offers?.includes(key));
}

/** Offers skills in a line each, or by name if the model has their line. It gives the keys of those that it named. */
export function offerSkills(context: Context, request: string, profiles: readonly SkillProfile[]): string[] {
  const fresh = profiles.filter((profile) => !wasOffered(context, profile));
  const known = isGoingOn(request) ? [] : profiles.filter((profile) => !fresh.includes(profile));
  const reminder = known.length > 0 && `${OFFER_HEADINGS.reminder}: ${known.map(({ name }) => name).join(", ")}.`;
  const text = [offerList(OFFER_HEADINGS.request, fresh), reminder].filter(Boolean).join("\n");
  if (!text || estimateTokens(text) > context.set.room) return [];
  context.attachments.add({ kind: "note", text, offers: fresh.map(({ key }) => key) });
  return [...fresh, ...known].map(({ key }) => key);
}
