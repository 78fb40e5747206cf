import type { ReactNode } from "react";
import type { RootCause } from "../../../../src/evolve/reflect/cause.js";
import type { FailureGroup } from "../../../../src/evolve/reflect/failure-groups.js";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Card, Empty, Meter, Time } from "../../parts/basics.js";
import { Icon } from "../../parts/icon.js";
import { TaskList } from "../../parts/task-list.js";
import { number } from "../../words/format.js";
import { useWords } from "../../words/language.js";

const GROUPS = 100;

export function Failures(): ReactNode {
  const { failures: words } = useWords();
  return (
    <Answer to={useCall("failures", { limit: GROUPS })}>
      {({ groups, failures }) =>
        groups.length === 0 ? (
          <div className="card">
            <Empty {...words.empty} />
          </div>
        ) : (
          [...new Set(groups.map(({ cause }) => cause))].map((cause) => (
            <Cause key={cause} cause={cause} groups={groups.filter((group) => group.cause === cause)} all={failures} />
          ))
        )
      }
    </Answer>
  );
}

function Cause({ cause, groups, all }: { cause: RootCause; groups: readonly FailureGroup[]; all: number }): ReactNode {
  const { failures: words, causes } = useWords();
  return (
    <Card title={causes[cause]} aside={words.count(number(groups.reduce((sum, { count }) => sum + count, 0)))} flush>
      <div className="items">
        {groups.map(({ skill, summary, count, lastAt, examples }) => (
          <details key={`${skill} ${summary}`} className="cause">
            <summary data-item>
              <span className="stack tight">
                <span>{summary}</span>
                <span className="small muted">
                  {skill ?? words.noSkill} · <Time at={lastAt} />
                </span>
              </span>
              <Meter share={count / all} tone={cause === "environment" ? "plain" : "bad"} />
              <strong>{number(count)}</strong>
              <Icon name="down" />
            </summary>
            <TaskList tasks={examples} />
          </details>
        ))}
      </div>
    </Card>
  );
}
