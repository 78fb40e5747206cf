import type { ReactNode } from "react";
import { call } from "../../api/client.js";
import type { Result } from "../../api/operations.js";
import { useCall } from "../../api/use-call.js";
import { VersionChart } from "../../charts/version-chart.js";
import { Act } from "../../parts/act.js";
import { Answer } from "../../parts/answer.js";
import { Badge, Card, Chips, Empty, Figure, Inline, Notice, SkillLink } from "../../parts/basics.js";
import { Icon } from "../../parts/icon.js";
import { href } from "../../shell/address.js";
import { number, percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";
import { Changes, WaitingChanges } from "./skill-changes.js";
import { Health, Modes } from "./skill-table.js";

interface Shown {
  skill: Result<"skills/detail">;
}

export function SkillPage({ name }: { name: string }): ReactNode {
  const { pages } = useWords();
  const detail = useCall("skills/detail", { skill: name });
  return (
    <>
      <a className="back small muted" href={href("library")}>
        <Icon name="back" />
        {pages.library}
      </a>
      {detail.error && !detail.data && <h1>{name}</h1>}
      <Answer to={detail}>{(skill) => <Skill skill={skill} />}</Answer>
    </>
  );
}

function Skill({ skill }: Shown): ReactNode {
  const { skill: words, library, actions } = useWords();
  const { attributed } = skill;
  const judged = skill.versions.filter(({ successRate }) => successRate !== null);
  const counted = judged.reduce((sum, { successes, failures }) => sum + successes + failures, 0);
  const uncounted = skill.versions.reduce((sum, { runs }) => sum + runs, 0) - counted;
  return (
    <>
      <header className="stack tight">
        <div className="row spread">
          <div className="row">
            <h1>{skill.name}</h1>
            <Health skill={skill} />
            <JudgedOn skill={skill} />
            <Modes skill={skill} />
          </div>
          {skill.rollbackUndoes && (
            <Act
              words={actions.rollBack}
              skill={skill.name}
              perform={() => call("rollback", { skill: skill.name, seen: skill.state })}
            >
              <Notice>
                <Inline text={skill.rollbackSummary ?? ""} />
              </Notice>
            </Act>
          )}
        </div>
        <p className="description muted">{skill.description}</p>
      </header>
      {[...skill.problems, ...skill.hides.map(words.hides)].map((problem) => (
        <Notice key={problem} tone="warn">
          <Inline text={problem} />
        </Notice>
      ))}
      <div className="figures">
        <Figure label={library.loads} value={number(skill.loads)} />
        <Figure label={library.tasks} value={number(skill.runs)} />
        <Figure label={library.success} value={percent(skill.successRate)} />
        <Figure label={words.tokens} value={number(skill.tokens)} />
      </div>
      <div className="columns">
        <div className="stack">
          <Workflow skill={skill} />
          <Findings name={skill.name} />
        </div>
        <div className="stack">
          <WaitingChanges name={skill.name} />
          <Card title={words.byVersion} aside={judged.length > 0 && words.interval}>
            {judged.length > 0 ? (
              <VersionChart versions={judged} current={skill.version} />
            ) : (
              <Empty {...words.noOutcomes} />
            )}
            {uncounted > 0 && <p className="small muted">{words.uncounted(number(uncounted))}</p>}
            {attributed.tasks > 0 && (
              <p className="small muted">{words.attributed(number(attributed.tasks), number(attributed.failures))}</p>
            )}
          </Card>
          <Needs skill={skill} />
          <Changes changes={skill.changes} />
        </div>
      </div>
      <details className="card source">
        <summary>
          <span className="strong">SKILL.md</span> <code className="muted">{skill.path}</code>
        </summary>
        <pre>{skill.text}</pre>
      </details>
    </>
  );
}

function JudgedOn({ skill: { judgedOn } }: Shown): ReactNode {
  const words = useWords().skill;
  if (!judgedOn) return null;
  const { successes, failures, days } = judgedOn;
  return <span className="small muted">{words.judgedOn(number(successes), number(successes + failures), days)}</span>;
}

function Workflow({ skill: { hasWorkflow, steps } }: Shown): ReactNode {
  const words = useWords().skill;
  if (!hasWorkflow) {
    return (
      <Card title={words.workflow}>
        <p className="small muted">{words.noWorkflow}</p>
        <Named {...steps[0]!} />
      </Card>
    );
  }
  return (
    <Card title={words.workflow}>
      <ol className="steps">
        {steps.map((step) => (
          <li key={step.number}>
            <span className="step-mark">{step.number}</span>
            <div className="stack tight">
              <p className="strong">{step.title}</p>
              {step.detail && (
                <p className="prose small muted">
                  <Inline text={step.detail} />
                </p>
              )}
              <Named {...step} />
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}

/** The tools and files that a step names. */
function Named({ tools, scripts, references }: Shown["skill"]["steps"][number]): ReactNode {
  return (
    <p className="row">
      <Chips code items={[...tools, ...scripts, ...references]} />
    </p>
  );
}

const SEVERITY_TONES = { error: "bad", warning: "warn", suggestion: "plain" } as const;

function Findings({ name }: { name: string }): ReactNode {
  const words = useWords().skill;
  const findings = useCall("skills/check", { skill: name }).data?.findings ?? [];
  if (findings.length === 0) return null;
  return (
    <Card title={words.findings} flush>
      <ul className="items">
        {findings.map(({ severity, message }) => (
          <li key={message} className="small">
            <Badge tone={SEVERITY_TONES[severity]}>{words.severities[severity]}</Badge> <Inline text={message} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Needs({ skill }: Shown): ReactNode {
  const words = useWords().skill;
  const links = (names: readonly string[]): ReactNode =>
    names.map((name) => <SkillLink key={name} name={name} className="chip link" />);
  const facts = [
    [words.needs, skill.needs, links(skill.needs)],
    [words.neededBy, skill.neededBy, links(skill.neededBy)],
    [words.tools, skill.tools, <Chips key="tools" code items={skill.tools} />],
    [words.triggers, skill.triggers, <Chips key="triggers" items={skill.triggers} />],
    [words.synonyms, skill.synonyms, <Chips key="synonyms" items={skill.synonyms} />],
  ] as const;
  return (
    <Card title={words.dependencies}>
      <dl className="facts">
        {facts.map(([label, items, shown]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd className="row">{items.length > 0 ? shown : <span className="small muted">{words.none}</span>}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
