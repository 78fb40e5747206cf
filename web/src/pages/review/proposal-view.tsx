import type { ReactNode } from "react";
import type { Comparison } from "../../../../src/evolve/gate/comparison.js";
import type { Proposal } from "../../../../src/evolve/register/proposals.js";
import { call } from "../../api/client.js";
import type { Result } from "../../api/operations.js";
import { useCall } from "../../api/use-call.js";
import { EvidenceChart } from "../../charts/evidence-chart.js";
import { Act } from "../../parts/act.js";
import { Answer } from "../../parts/answer.js";
import { Badge, Card, Empty, Inline, Notice, SkillLink, Time, type Tone } from "../../parts/basics.js";
import { TaskList } from "../../parts/task-list.js";
import { number, percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";
import { Diff } from "./diff.js";

const REFRESH_MS = 30_000;

const TONES = {
  verified: "good",
  undecided: "warn",
  unverified: "plain",
  probation: "info",
  registered: "good",
  rejected: "bad",
  "rolled-back": "warn",
  outdated: "plain",
} as const satisfies Record<string, Tone>;

export function Standing({ proposal: { status, verified, gate } }: { proposal: Proposal }): ReactNode {
  const standing = status !== "open" ? status : verified ? "verified" : gate ? "undecided" : "unverified";
  return <Badge tone={TONES[standing]}>{useWords().review.standings[standing]}</Badge>;
}

export function ProposalView({ id }: { id: string }): ReactNode {
  const words = useWords().review;
  return (
    <Answer to={useCall("proposals/show", { id }, REFRESH_MS)}>
      {(proposal) => (
        <>
          <Headline proposal={proposal} />
          <Card title={words.change} flush>
            <Diff text={proposal.diff} />
          </Card>
          <Evidence gate={proposal.gate} onProbation={proposal.status === "probation"} />
          {proposal.failures.length > 0 && (
            <Card title={words.failures} aside={number(proposal.evidence.length)} flush>
              <TaskList tasks={proposal.failures} />
            </Card>
          )}
        </>
      )}
    </Answer>
  );
}

function Headline({ proposal }: { proposal: Result<"proposals/show"> }): ReactNode {
  const { review: words, causes, actions } = useWords();
  const { id, skill, status, parent, rootCause, holds } = proposal;
  const waiting = status === "open" || status === "probation";
  const cause = rootCause && ((causes as Record<string, string>)[rootCause] ?? rootCause);
  return (
    <section className="card headline stack tight">
      <div className="row small muted">
        <Standing proposal={proposal} />
        {parent ? <SkillLink name={skill} /> : <span>{words.newSkill(skill)}</span>}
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
      {holds.length > 0 && <Notice tone="warn">{words.holds(holds)}</Notice>}
      <footer className="row">
        {waiting && (
          <Act
            words={proposal.verified ? actions.approve : actions.approveUnverified}
            skill={skill}
            look="primary"
            perform={() => call("proposals/approve", { id })}
          />
        )}
        {status === "open" && parent && (
          <Act
            words={actions.probation}
            skill={skill}
            perform={() => call("proposals/approve", { id, probation: true })}
          />
        )}
        {waiting && (
          <Act
            words={actions.reject}
            skill={skill}
            look="danger"
            asks={words.why}
            perform={(reason) => call("proposals/reject", { id, reason })}
          />
        )}
        {status === "registered" && <RollBack proposal={proposal} />}
      </footer>
    </section>
  );
}

/** A rollback undoes a skill's latest change, so it is offered only where that is this one. */
function RollBack({ proposal: { id, skill } }: { proposal: Proposal }): ReactNode {
  const { review: words, actions } = useWords();
  const { data } = useCall("skills/detail", { skill }, REFRESH_MS);
  if (!data) return null;
  if (data.rollbackUndoes !== id) return <span className="small muted">{words.changedSince}</span>;
  return <Act words={actions.rollBack} skill={skill} perform={() => call("rollback", { skill })} />;
}

function Evidence({ gate, onProbation }: { gate: Comparison | null; onProbation: boolean }): ReactNode {
  const words = useWords().evidence;
  if (!gate) {
    return (
      <Card title={words.title} flush>
        <Empty {...(onProbation ? words.noLiveRuns : words.none)} />
      </Card>
    );
  }
  const scores = [
    [words.current, percent(gate.current)],
    [words.candidate, percent(gate.candidate)],
    [words.rollouts, number(gate.rollouts)],
    ...(gate.runsNeeded ? [[words.runsNeeded, `≈ ${number(gate.runsNeeded)}`]] : []),
    ...(gate.errors > 0 ? [[words.errors, number(gate.errors)]] : []),
  ];
  return (
    <Card title={words.title} aside={words.risk(`${number(gate.alpha * 100)}%`)}>
      <div className="evidence">
        <dl className="scores">
          {scores.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <EvidenceChart gate={gate} />
      </div>
    </Card>
  );
}
