import type { ReactNode } from "react";
import type { Result } from "../../api/operations.js";
import { Badge, Card, Notice, SkillLink } from "../../parts/basics.js";
import { Correction, type Marker, MarkStatus, useMarker, Verdict } from "../../parts/marking.js";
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

export function Candidates({
  request,
  trial: { routing, channels, mark },
}: {
  request: string;
  trial: Trial;
}): ReactNode {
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
          <Judged
            key={candidate.name}
            candidate={candidate}
            chosen={routing.skills.some(({ name }) => name === candidate.name)}
            marker={marker}
            names={channels}
          />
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

interface JudgedProps {
  candidate: Candidate;
  chosen: boolean;
  marker: Marker;
  names: Trial["channels"];
}

function Judged({ candidate, chosen, marker, names }: JudgedProps): ReactNode {
  const words = useWords().trial;
  const { name, score, sure, why } = candidate;
  return (
    <li className="stack tight">
      <div className="judged">
        <p className="row">
          <SkillLink name={name} className={chosen ? "strong" : ""} />
          <span className="muted">{score.toFixed(2)}</span>
          {chosen && <Badge tone={sure ? "good" : "plain"}>{sure ? words.sure : words.unsure}</Badge>}
        </p>
        <Verdict marker={marker} skill={name} />
      </div>
      <p className={chosen ? "sentence small" : "sentence small muted"}>{why?.verdict}</p>
      {why && (chosen || score >= LEAST_EXPLAINED) && <Channels score={score} why={why} names={names} />}
    </li>
  );
}

function Channels({
  score,
  why,
  names,
}: Required<Pick<Candidate, "score" | "why">> & Pick<JudgedProps, "names">): ReactNode {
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
            {names.find((named) => named.channel === channel)?.name} {share > 0 ? percent(share) : words.against}
          </span>
        ))}
        {why.matched.length > 0 && <span>{words.matched(why.matched)}</span>}
      </p>
    </>
  );
}
