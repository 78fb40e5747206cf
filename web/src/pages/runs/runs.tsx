import type { ReactNode } from "react";
import type { RunView } from "../../../../src/run/run-view.js";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Badge, Card, Chips, Empty, SkillLink, Time, type Tone } from "../../parts/basics.js";
import { Clamped } from "../../parts/clamped.js";
import { Icon } from "../../parts/icon.js";
import { ListAndDetail } from "../../parts/list-and-detail.js";
import { offsetIn, PAGE_SIZE, Pager } from "../../parts/navigation.js";
import { type Address, href } from "../../shell/address.js";
import { shortVersion } from "../../words/format.js";
import { useWords } from "../../words/language.js";

const LIST_EVERY_MS = 2_000;
const RUN_EVERY_MS = 1_000;

const TONES: Record<RunView["status"], Tone> = { active: "info", succeeded: "good", failed: "bad", closed: "plain" };

export function Runs({ tab, query }: { tab: "recent" | "active" } & Pick<Address, "query">): ReactNode {
  const words = useWords().runs;
  const offset = offsetIn(query.offset);
  const status = tab === "active" ? tab : undefined;
  return (
    <Answer to={useCall("runs/list", { status, offset, limit: PAGE_SIZE }, LIST_EVERY_MS)}>
      {({ runs, total }) => (
        <ListAndDetail
          label={words.list}
          // The server puts the latest change first, which would move a run from under the pointer at each step.
          items={runs.toSorted((one, other) => other.startedAt - one.startedAt)}
          chosen={query.id}
          link={(id) => href("runs", { tab, offset, id })}
          summary={(run) => <Summary run={run} />}
          detail={(id) => <Run id={id} />}
          empty={<Empty {...words.empty[tab]} />}
        >
          <Pager offset={offset} total={total} link={(to) => href("runs", { tab, offset: to })} />
        </ListAndDetail>
      )}
    </Answer>
  );
}

/** A failed run stopped at the step that it had reached. */
function stateOf(run: RunView, step: RunView["steps"][number]): "done" | "current" | "waiting" | "failed" {
  return run.status === "failed" && step.number === run.current_progress.step ? "failed" : step.state;
}

function Summary({ run }: { run: RunView }): ReactNode {
  const words = useWords().runs;
  return (
    <>
      <span className="title">
        <span className="strong one-line">{run.skill}</span>
        <Badge tone={TONES[run.status]}>{words.statuses[run.status]}</Badge>
      </span>
      {run.task && <span className="small muted one-line">{run.task}</span>}
      <span className="title small muted">
        <span
          className="progress"
          role="img"
          aria-label={words.progress(run.current_progress.done.length, run.steps.length)}
        >
          {run.steps.map((step) => (
            <span key={step.number} data-state={stateOf(run, step)} />
          ))}
        </span>
        <Time at={run.updatedAt} />
      </span>
    </>
  );
}

function Run({ id }: { id: string }): ReactNode {
  const words = useWords().runs;
  return (
    <Answer to={useCall("runs/show", { id }, RUN_EVERY_MS)}>
      {(run) => (
        <>
          <section className="card headline stack tight">
            <div className="row small muted">
              <Badge tone={TONES[run.status]}>{words.statuses[run.status]}</Badge>
              <SkillLink name={run.skill} />
              <code>{shortVersion(run.version)}</code>
              <span>
                · {run.actor} · <Time at={run.startedAt} />
              </span>
            </div>
            <Clamped as="h2" text={run.task || run.skill} />
            {run.failure && (
              <div className="notice" data-tone="warn">
                <Clamped text={run.failure} />
              </div>
            )}
          </section>
          <Card
            title={words.steps}
            aside={<span aria-live="polite">{words.progress(run.current_progress.done.length, run.steps.length)}</span>}
          >
            <Steps run={run} />
          </Card>
          {run.current_progress.ruled_out.length > 0 && (
            <Card title={words.ruledOut}>
              <p className="prose">{run.current_progress.ruled_out.join("\n")}</p>
            </Card>
          )}
        </>
      )}
    </Answer>
  );
}

function Steps({ run }: { run: RunView }): ReactNode {
  const words = useWords().runs;
  return (
    <ol className="steps">
      {run.steps.map((step) => {
        const state = stateOf(run, step);
        return (
          <li key={step.number} data-state={state} aria-current={state === "current" ? "step" : undefined}>
            <span className="step-mark" role="img" aria-label={words.states[state]}>
              {state === "done" ? <Icon name="check" /> : state === "failed" ? <Icon name="cross" /> : step.number}
            </span>
            <div className="stack tight">
              <div className="row spread">
                <span className={state === "waiting" ? "muted" : "strong"}>{step.title}</span>
                {step.doneAt && (
                  <span className="small muted">
                    <Time at={step.doneAt} />
                  </span>
                )}
              </div>
              {step.note && (
                <div className="small muted">
                  <Clamped text={step.note} />
                </div>
              )}
              {state === "current" && run.tools.length > 0 && (
                <p className="row small muted">
                  {words.openTools} <Chips code items={run.tools} />
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
