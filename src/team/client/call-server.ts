import { failed, invalid, messageOf, RepertoireError } from "../../base/errors.js";
import { parseJsonOr } from "../../base/json.js";
import type { Settings } from "../../base/settings/settings.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Listing, SkillSource } from "../../library/team/mirror.js";
import { versionOf } from "../../library/versions.js";
import { access } from "../access-messages.js";
import { fromWire, type TeamListing, type WireFile } from "../exchange/wire.js";
import { messages } from "../messages.js";

/** Calls one of a team's operations. An error is `invalid` only when the same input would always be refused. */
export type TeamCall = <Result>(operation: string, input?: unknown) => Promise<Result>;

interface Refusal {
  readonly kind?: string;
  readonly message?: string;
  readonly code?: string;
  readonly fields?: unknown;
}

type Address = Pick<Settings, "teamServer" | "teamToken" | "teamTimeoutSeconds">;

export function serverCall({ teamServer, teamToken, teamTimeoutSeconds }: Address, stop?: AbortSignal): TeamCall {
  const base = teamServer.trim().replace(/\/+$/, "");
  if (!/^https?:\/\/[^@]+$/.test(base) || !URL.canParse(base)) {
    throw invalid(messages.unfitUrl());
  }
  if (!/^[!-~]+$/.test(teamToken.trim())) {
    throw invalid(messages.needsToken({ server: base }));
  }
  return async (operation, input = {}) => {
    const limit = AbortSignal.timeout(teamTimeoutSeconds * 1_000);
    let [status, text] = [0, ""];
    try {
      const response = await fetch(`${base}/api/${operation}`, {
        method: "POST",
        headers: { authorization: `Bearer ${teamToken.trim()}`, "content-type": "application/json" },
        body: JSON.stringify(input),
        // Records must not follow a redirect to somewhere that the user never named.
        redirect: "error",
        signal: stop ? AbortSignal.any([stop, limit]) : limit,
      });
      [status, text] = [response.status, await response.text()];
    } catch (cause) {
      const why = messageOf((cause as Error).cause ?? cause);
      throw failed(messages.unreachable({ server: base, problem: why }), { cause });
    }
    const answer = parseJsonOr(text, undefined) as Record<string, unknown> | undefined;
    if (status === 200 && answer) return answer as never;
    const refusal = answer?.error as Refusal | undefined;
    const known = Object.values(access).find(({ code }) => code === refusal?.code);
    const message =
      known?.(refusal?.fields as never) ?? refusal?.message ?? messages.strangeAnswer({ status: String(status) });
    const isFinal = status === 413 || refusal?.kind === "invalid";
    throw new RepertoireError(isFinal ? "invalid" : "failed", messages.refused({ server: base, problem: message }));
  };
}

export interface TeamSkills extends SkillSource {
  list(): Promise<Listing & TeamListing>;
}

export function teamSkills(call: TeamCall): TeamSkills {
  return {
    stamp: async () => (await call<{ mark: string }>("team/mark")).mark,
    list: () => call<TeamListing>("team/skills").then((listing) => ({ ...listing, stamp: listing.mark })),
    async read(skills) {
      const contents: SkillFile[][] = [];
      while (contents.length < skills.length) {
        const versions = skills.slice(contents.length).map(({ version }) => version);
        const some = (await call<{ contents: WireFile[][] }>("team/files", { versions })).contents.map(fromWire);
        if (some.length === 0 || some.some((files, index) => versionOf(files) !== versions[index])) {
          throw failed(messages.wrongFiles());
        }
        contents.push(...some);
      }
      return contents;
    },
  };
}
