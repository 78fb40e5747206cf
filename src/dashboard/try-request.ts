import { estimateTokens } from "../base/tokens.js";
import type { Snapshot } from "../library/catalog.js";
import { withDependencies } from "../library/dependencies.js";
import { profilesOf } from "../library/names.js";
import { channelName } from "../load/channel-names.js";
import { compileContext } from "../load/context/compile-context.js";
import { SEPARATOR } from "../load/context/fit.js";
import { OFFER_HEADINGS, offerList } from "../load/context/offer-line.js";
import type { Routing } from "../load/routing.js";
import { markFinder } from "../teach/mark.js";
import type { Workspace } from "../workspace/workspace.js";

/** Routes with reasons and compiles the context. This does not count as use. */
export async function tryRequest(workspace: Workspace, request: string, stage?: string) {
  const routing = await workspace.router.route(request, { stage, explain: true });
  const snapshot = await workspace.catalog.current();
  const channels = routing.candidates.flatMap(({ why }) => Object.keys(why?.channels ?? {}));
  return {
    routing,
    channels: [...new Set(channels)].map((channel) => ({ channel, name: channelName(channel) })),
    context: compileContext(workspace, snapshot, { routing }),
    /** What a coding agent gets instead, if any skill is only offered. Its host's own wording and limit are left out. */
    withOffers: routing.skills.some(({ sure }) => !sure) ? withOffers(workspace, snapshot, routing) : undefined,
    budget: workspace.settings.budget,
    listingTokens: snapshot.tokens.descriptions,
    /** What a person has said of this request. */
    mark: (await markFinder(workspace))(request),
  };
}

function withOffers(workspace: Workspace, snapshot: Snapshot, routing: Routing): { text: string; tokens: number } {
  const sure = { ...routing, skills: routing.skills.filter(({ sure }) => sure) };
  const pasted = compileContext(workspace, snapshot, { routing: sure, canOffer: true });
  const wanted = withDependencies(snapshot, profilesOf(snapshot, routing.skills)).skills;
  const offered = wanted.filter(({ name }) => !pasted.skills.includes(name));
  const text = [pasted.text, offerList(OFFER_HEADINGS.request, offered)].filter(Boolean).join(SEPARATOR);
  return { text, tokens: estimateTokens(text) };
}
