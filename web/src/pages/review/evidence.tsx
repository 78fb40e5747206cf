import type { ReactNode } from "react";
import type { Result } from "../../api/operations.js";
import { EvidenceChart } from "../../charts/evidence-chart.js";
import { Card, Empty, Inline, Notice } from "../../parts/basics.js";
import { number, percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";

type Details = Result<"proposals/show">;

/** The gate's evidence and probation's, each on a card of its own. */
export function Evidence({ proposal }: { proposal: Details }): ReactNode {
  const words = useWords().evidence;
  const { id, kind, status, gate, gateKind = "task", live, edit } = proposal;
  const stale = edit && !edit.keepsEvidence && <Notice tone="warn">{words.beforeEdit}</Notice>;
  const onProbation = status === "probation";
  return (
    <>
      {live && (
        <Test title={words.titles.live} test={live}>
          {stale}
        </Test>
      )}
      {!live && onProbation && (
        <Card title={words.titles.live} flush>
          <Empty {...words.noLiveRuns} />
        </Card>
      )}
      {gate && (
        <Test title={words.titles[gateKind]} test={gate}>
          {stale}
        </Test>
      )}
      {!gate && !live && status === "open" && (kind === "patch" || kind === "new-skill") && (
        <Card title={words.titles.none} flush>
          <Empty {...words.none} command={`repertoire verify ${id}`} />
        </Card>
      )}
    </>
  );
}

function Test({
  title,
  test,
  children,
}: {
  title: string;
  test: NonNullable<Details["gate"]>;
  children: ReactNode;
}): ReactNode {
  const words = useWords().evidence;
  const scores = [
    [words.current, percent(test.current)],
    [words.candidate, percent(test.candidate)],
    [words.rollouts, number(test.rollouts)],
    ...(test.runsNeeded ? [[words.runsNeeded, `≈ ${number(test.runsNeeded)}`]] : []),
    ...(test.errors > 0 ? [[words.errors, number(test.errors)]] : []),
  ];
  return (
    <Card title={title} aside={words.risk(`${number(test.alpha * 100)}%`)}>
      {children}
      {test.current === null || test.candidate === null ? (
        <p className="muted">
          <Inline text={test.reason} />
        </p>
      ) : (
        <div className="evidence">
          <dl className="scores">
            {scores.map(([label, value]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          <EvidenceChart gate={test} />
        </div>
      )}
    </Card>
  );
}
