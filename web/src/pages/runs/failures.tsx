import { type ReactNode, useState } from "react";
import type { Result } from "../../api/operations.js";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Card, Empty, Meter, Time } from "../../parts/basics.js";
import { Icon } from "../../parts/icon.js";
import { offsetIn, PAGE_SIZE, PageButtons, Pager, Tabs } from "../../parts/navigation.js";
import { TaskList } from "../../parts/task-list.js";
import { type Address, href, oneOf } from "../../shell/address.js";
import { number } from "../../words/format.js";
import { useWords } from "../../words/language.js";

const PERIODS = ["recent", "ever"] as const;
const RECENT_DAYS = 14;
const TASKS_PER_PAGE = 10;

type Group = Result<"failures">["groups"][number];

export function Failures({ query }: Pick<Address, "query">): ReactNode {
  const words = useWords().failures;
  const period = oneOf(PERIODS, query.period);
  const days = period === "recent" ? RECENT_DAYS : undefined;
  const offset = offsetIn(query.offset);
  const found = useCall("failures", { days, offset, limit: PAGE_SIZE });
  const link = (to: string): string => href("runs", { tab: query.tab, period: to });
  return (
    <>
      <div className="row spread">
        <Tabs label={words.period} choices={PERIODS} chosen={period} names={words.periods} link={link} />
        {found.data && <span className="muted">{words.count(number(found.data.failures))}</span>}
      </div>
      <Answer to={found}>
        {({ total, ...page }) =>
          total === 0 ? (
            <div className="card">
              <Empty {...words.empty} />
            </div>
          ) : (
            <>
              <Causes {...page} days={days} />
              <Pager offset={offset} total={total} link={(to) => href("runs", { ...query, offset: to })} />
            </>
          )
        }
      </Answer>
    </>
  );
}

function Causes({
  groups,
  causes,
  days,
}: Pick<Result<"failures">, "groups" | "causes"> & { days?: number }): ReactNode {
  const words = useWords();
  const shown = [...new Set(groups.map(({ cause }) => cause))];
  // What can be acted on comes first.
  shown.sort((one, other) => Number(one === "unknown") - Number(other === "unknown"));
  return shown.map((cause) => (
    <Card key={cause} title={words.causes[cause]} aside={words.failures.count(number(causes[cause]!))} flush>
      <div className="items">
        {groups
          .filter((group) => group.cause === cause)
          .map((group) => (
            <GroupRow key={group.id} group={group} most={groups[0]!.count} days={days} />
          ))}
      </div>
    </Card>
  ));
}

function GroupRow({ group, most, days }: { group: Group; most: number; days?: number }): ReactNode {
  const words = useWords().failures;
  const [isOpen, setOpen] = useState(false);
  const { skills, cause, summary, count, lastAt } = group;
  return (
    <details className="cause" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary data-item>
        <span className="stack tight">
          <span>{summary}</span>
          <span className="small muted">
            {skills.join(", ") || words.noSkill} · <Time at={lastAt} />
          </span>
        </span>
        <Meter share={count / most} tone={cause === "environment" ? "plain" : "bad"} />
        <strong>{number(count)}</strong>
        <Icon name="down" />
      </summary>
      {isOpen && <GroupTasks group={group} days={days} />}
    </details>
  );
}

function GroupTasks({ group, days }: { group: Group; days?: number }): ReactNode {
  const [offset, setOffset] = useState(0);
  // Naming the skill spares the server the others' tasks.
  const found = useCall("failures", {
    group: group.id,
    skill: group.skill ?? undefined,
    days,
    offset,
    limit: TASKS_PER_PAGE,
  });
  return (
    <Answer to={found}>
      {({ groups: [own] }) => (
        <>
          <TaskList tasks={own!.examples} />
          <PageButtons offset={offset} total={own!.count} size={TASKS_PER_PAGE} onTurn={setOffset} />
        </>
      )}
    </Answer>
  );
}
