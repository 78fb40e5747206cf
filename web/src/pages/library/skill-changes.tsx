import { type ReactNode, useState } from "react";
import type { Result } from "../../api/operations.js";
import { useCall } from "../../api/use-call.js";
import { Badge, Card, Inline, Time } from "../../parts/basics.js";
import { PageButtons } from "../../parts/navigation.js";
import { href, type Query } from "../../shell/address.js";
import { useMayReview } from "../../shell/caller.js";
import { shortVersion } from "../../words/format.js";
import { useWords } from "../../words/language.js";
import { Standing } from "../review/standing.js";

const CHANGES_PER_PAGE = 10;

/** The proposals that wait for a decision, or serve on probation. */
export function WaitingChanges({ name }: { name: string }): ReactNode {
  const words = useWords().skill;
  const proposals = useCall("proposals", { skill: name, status: ["open", "probation"] }).data?.proposals ?? [];
  if (proposals.length === 0) return null;
  return (
    <Card title={words.proposals} flush>
      <ul className="items">
        {proposals.map((proposal) => (
          <li key={proposal.id} className="stack tight">
            <div className="row small muted">
              <Standing proposal={proposal} />
              <Inline text={proposal.reason} />
            </div>
            <Summary text={proposal.summary} inReview={{ id: proposal.id }} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Changes({ changes }: Pick<Result<"skills/detail">, "changes">): ReactNode {
  const words = useWords().skill;
  const [offset, setOffset] = useState(0);
  if (changes.length === 0) return null;
  return (
    <Card title={words.changes} flush>
      <ul className="items">
        {changes.slice(offset, offset + CHANGES_PER_PAGE).map(({ seq, kind, reason, actor, at, to, proposal }) => (
          <li key={seq} className="stack tight">
            <div className="row small muted">
              <Badge tone={kind === "register" ? "good" : "plain"}>{words.changeKinds[kind]}</Badge>
              {to && <code>{shortVersion(to)}</code>}
              <span>
                {actor} · <Time at={at} />
              </span>
            </div>
            <Summary text={reason} inReview={proposal ? { tab: "decided", id: proposal } : undefined} />
          </li>
        ))}
      </ul>
      <PageButtons offset={offset} total={changes.length} size={CHANGES_PER_PAGE} onTurn={setOffset} />
    </Card>
  );
}

function Summary({ text, inReview }: { text: string; inReview?: Query }): ReactNode {
  const shown = <Inline text={text} />;
  return useMayReview() && inReview ? <a href={href("review", inReview)}>{shown}</a> : <p>{shown}</p>;
}
