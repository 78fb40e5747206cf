import { z } from "zod";
import { newId } from "../../base/hash.js";
import { estimateTokens } from "../../base/tokens.js";
import type { SkillProfile } from "../../library/catalog.js";
import { profilesOf } from "../../library/names.js";
import { compileContext } from "../../load/context/compile-context.js";
import { OFFER_HEADINGS, offerList, summaryOf, UNTRUSTED_LABEL } from "../../load/context/offer-line.js";
import { loggedRouting } from "../../workspace/logged-routing.js";
import { defineTool } from "./tool.js";

export const findSkills = defineTool({
  name: "find_skills",
  description: "Find the skills for the user's request. Call it before any new task. wide adds near misses.",
  input: z.object({ request: z.string(), wide: z.boolean().optional() }),
  readOnly: true,
  async call(workspace, { request, wide }, connection) {
    const routing = await workspace.router.route(request, { explain: true });
    const snapshot = await workspace.catalog.current();
    const sure = routing.skills.filter((skill) => skill.sure);
    const whole = compileContext(workspace, snapshot, { routing: { skills: sure, residents: [] }, canOffer: true });

    const named = new Set(whole.skills);
    const notYetNamed = (skills: readonly { name: string }[]): SkillProfile[] =>
      profilesOf(snapshot, skills).filter(({ name }) => !named.has(name) && named.add(name));
    const offered = notYetNamed([...routing.skills, ...whole.parts]);
    const residents = notYetNamed(routing.residents);
    const nearMisses = notYetNamed(wide ? routing.candidates : []);
    const standing = notYetNamed(connection.hasSearched ? [] : await workspace.router.standingOffers());
    const text = [
      whole.text || (offered.length === 0 && "No skill fits this request."),
      offerList(`${OFFER_HEADINGS.request}; load_skill gives one's instructions`, offered),
      offerList(OFFER_HEADINGS.resident, residents),
      offerList("Near misses", nearMisses),
      offerList(OFFER_HEADINGS.standing, standing),
    ]
      .filter(Boolean)
      .join("\n\n");

    const keysOf = (profiles: readonly SkillProfile[]): string[] => profiles.map(({ key }) => key);
    const search = { id: newId(), request, offered: keysOf(offered) };
    const cost = { tokens: estimateTokens(text), listingTokens: snapshot.tokens.descriptions };
    const loaded = whole.skills.map((name) => snapshot.get(name).key);
    workspace.noteRequest({ ...search, ...cost, ...loggedRouting(routing), loaded, source: "mcp" });
    connection.noteSearch({ ...search, others: keysOf([...nearMisses, ...standing]) });

    const described = (profiles: readonly SkillProfile[]): object[] =>
      profiles.map((profile) => {
        const { score, sure } = routing.candidates.find(({ name }) => name === profile.name) ?? {};
        const origin = profile.untrusted ? UNTRUSTED_LABEL : undefined;
        return { name: profile.name, description: summaryOf(profile), score, sure, origin };
      });
    const data = {
      skills: described(profilesOf(snapshot, routing.skills)),
      instructions: whole.text || undefined,
      residents: described(residents),
      nearMisses: described(nearMisses),
      standing: described(standing),
    };
    return { text, data };
  },
});
