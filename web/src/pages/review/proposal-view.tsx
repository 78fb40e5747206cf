import { type ReactNode, useState } from "react";
import type { Result } from "../../api/operations.js";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Badge, Card, Inline, Notice, SkillLink, Time } from "../../parts/basics.js";
import { useWords } from "../../words/language.js";
import { Decisions, SideEffects } from "./decisions.js";
import { Diff } from "./diff.js";
import { Evidence } from "./evidence.js";
import { Outputs } from "./outputs.js";
import { Sources, TASKS_AT_FIRST } from "./sources.js";
import { Standing } from "./standing.js";

type Details = Result<"proposals/show">;

export function ProposalView({ id }: { id: string }): ReactNode {
  const words = useWords().review;
  const [tasks, setTasks] = useState(TASKS_AT_FIRST);
  return (
    <Answer to={useCall("proposals/show", { id, tasks })}>
      {(proposal) => (
        <>
          <Headline proposal={proposal} />
          <Card title={words.change} flush>
            <Diff text={proposal.diff} />
          </Card>
          <Evidence proposal={proposal} />
          <Outputs proposal={proposal} />
          <Sources proposal={proposal} onShow={setTasks} />
        </>
      )}
    </Answer>
  );
}

function Headline({ proposal }: { proposal: Details }): ReactNode {
  const { review: words, causes } = useWords();
  const { kind, skill, folder, parent, rootCause, holds, edit, evidenceKind, cost } = proposal;
  const cause = rootCause && ((causes as Record<string, string>)[rootCause] ?? rootCause);
  return (
    <section className="card headline stack tight">
      <div className="row small muted">
        <Standing proposal={proposal} />
        <Badge>{words.kinds[kind]}</Badge>
        {parent ? (
          <SkillLink name={skill} />
        ) : (
          <span>{kind === "instructions" ? words.fileIn(skill, folder) : skill}</span>
        )}
        {cause && <span>· {words.cause(cause)}</span>}
        <span>
          · <Time at={proposal.at} />
        </span>
      </div>
      <h2>
        <Inline text={proposal.summary} />
      </h2>
      <p className="muted">
        <Inline text={proposal.reason} />
      </p>
      <p className="small muted">
        {words.evidenceKinds[(edit?.keepsEvidence !== false && evidenceKind) || "none"]} {cost && words.cost(cost)}
      </p>
      {edit && (
        <Notice tone="warn">
          {words.edited(edit.paths)} <Time at={edit.at} />
          <br />
          {words.afterEdit[!edit.fits ? "clashes" : edit.keepsEvidence ? "keepsEvidence" : "fits"]}
        </Notice>
      )}
      {holds.length > 0 && <Notice tone="warn">{words.holds(holds)}</Notice>}
      {proposal.status === "open" && <SideEffects {...proposal} />}
      <Decisions proposal={proposal} />
    </section>
  );
}
