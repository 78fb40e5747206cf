import type { ReactNode } from "react";
import type { RootCause } from "../../../../src/evolve/reflect/cause.js";
import type { FailureGroup } from "../../../../src/evolve/reflect/failure-groups.js";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Card, Empty, Meter, Time } from "../../parts/basics.js";
import { Icon } from "../../parts/icon.js";
import { Tabs } from "../../parts/navigation.js";
import { TaskList } from "../../parts/task-list.js";
import { type Address, href, oneOf } from "../../shell/address.js";
import { number } from "../../words/format.js";
import { useWords } from "../../words/language.js";

const GROUPS = 100;
const PERIODS = ["recent", "ever"] as const;
const RECENT_DAYS = 14;

export function Failures({ query }: Pick<Address, "query">): ReactNode {
  const words = useWords().failures;
  const period = oneOf(PERIODS, query.period);
  const found = useCall("failures", { limit: GROUPS, days: period === "recent" ? RECENT_DAYS : undefined });
  const link = (to: string): string => href("runs", { ...query, period: to });
  return (
    <>
      <div className="row spread">
        <Tabs label={words.period} choices={PERIODS} chosen={period} names={words.periods} link={link} />
        {found.data && <span className="muted">{words.count(number(found.data.failures))}</span>}
      </div>
      <Answer to={found}>
        {({ groups }) => {
          if (!groups[0]) {
            return (
              <div className="card">
                <Empty {...words.empty} />
              </div>
            );
          }
          const most = groups[0].count;
          const causes = [...new Set(groups.map(({ cause }) => cause))];
          // What can be acted on comes first.
          causes.sort((one, other) => Number(one === "unknown") - Number(other === "unknown"));
          return causes.map((cause) => (
            <Cause key={cause} cause={cause} groups={groups.filter((group) => group.cause === cause)} most={most} />
          ));
        }}
      </Answer>
      {found.data?.groups.length === GROUPS && <p className="small muted">{words.largest(GROUPS)}</p>}
    </>
  );
}

function Cause({
  cause,
  groups,
  most,
}: {
  cause: RootCause;
  groups: readonly FailureGroup[];
  most: number;
}): ReactNode {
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
              <Meter share={count / most} tone={cause === "environment" ? "plain" : "bad"} />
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
