import type { ReactNode } from "react";
import type { Result } from "../../api/operations.js";
import { Badge, Card, Notice, SkillLink } from "../../parts/basics.js";
import { Correction, MarkStatus, useMarker, Verdict } from "../../parts/marking.js";
import { useMayReview } from "../../shell/caller.js";
import { percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";

/** Channels keep their colours from one request to the next. Any other shares the last. */
const CHANNELS = ["keywords", "vector", "trigger", "feedback", "stage"];
const colourOf = (channel: string): string =>
  `var(--series-${CHANNELS.includes(channel) ? CHANNELS.indexOf(channel) : CHANNELS.length})`;

/** The shares of next to no evidence say nothing. */
const LEAST_EXPLAINED = 0.02;

type Trial = Result<"dashboard/try">;
type Candidate = Trial["routing"]["candidates"][number];

export function Candidates({ request, trial: { routing, mark } }: { request: string; trial: Trial }): ReactNode {
  const words = useWords().trial;
  const allowed = useMayReview();
  const marker = useMarker(request, mark);
  return (
    <Card title={words.candidates} aside={words.chosenCount(routing.skills.length)} flush>
      <ul className="items">
        {routing.skills.length === 0 && (
          <li>
            <Notice>{routing.candidates.length > 0 ? words.noneFits : words.noCandidates}</Notice>
          </li>
        )}
        {routing.candidates.map((candidate) => (
          <li key={candidate.name} className="judged">
            <Evidence candidate={candidate} chosen={routing.skills.some(({ name }) => name === candidate.name)} />
            <Verdict marker={marker} skill={candidate.name} />
          </li>
        ))}
        {(allowed || mark) && (
          <li className="stack tight">
            {allowed && <Correction marker={marker} />}
            <MarkStatus marker={marker} />
          </li>
        )}
      </ul>
    </Card>
  );
}

function Evidence({
  candidate: { name, score, sure, why },
  chosen,
}: {
  candidate: Candidate;
  chosen: boolean;
}): ReactNode {
  const words = useWords().trial;
  return (
    <div className="stack tight">
      <div className="row spread">
        <span className="row">
          <SkillLink name={name} className={chosen ? "strong" : ""} />
          {chosen && <Badge tone={sure ? "good" : "plain"}>{sure ? words.sure : words.unsure}</Badge>}
        </span>
        <span className={chosen ? "strong" : "muted"}>{score.toFixed(2)}</span>
      </div>
      <p className={chosen ? "sentence small" : "sentence small muted"}>{why?.verdict}</p>
      {why && (chosen || score >= LEAST_EXPLAINED) && <Channels score={score} why={why} />}
    </div>
  );
}

function Channels({ score, why }: Required<Pick<Candidate, "score" | "why">>): ReactNode {
  const words = useWords().trial;
  const channels = Object.entries(why.channels);
  const total = channels.reduce((sum, [, part]) => sum + Math.max(0, part), 0) || 1;
  const shares = channels
    .map(([channel, part]) => ({ channel, share: part / total }))
    .filter(({ share }) => Math.abs(share) >= 0.005);
  return (
    <>
      <span className="meter">
        {shares.map(({ channel, share }) => (
          <span
            key={channel}
            style={{ width: `${100 * score * Math.max(0, share)}%`, background: colourOf(channel) }}
          />
        ))}
      </span>
      <p className="row legend small muted">
        {shares.map(({ channel, share }) => (
          <span key={channel}>
            <span className="swatch" style={{ background: colourOf(channel) }} />
            {words.channels[channel] ?? channel} {share > 0 ? percent(share) : words.against}
          </span>
        ))}
        {why.matched.length > 0 && <span>{words.matched(why.matched)}</span>}
      </p>
    </>
  );
}
