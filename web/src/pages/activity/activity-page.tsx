import type { ReactNode } from "react";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Empty, PageHead } from "../../parts/basics.js";
import { offsetIn, PAGE_SIZE, Pager, Tabs } from "../../parts/navigation.js";
import { type Address, href, oneOf } from "../../shell/address.js";
import { useWords } from "../../words/language.js";
import { Marks } from "./marks.js";
import { Prompt } from "./prompt.js";
import { useHold } from "./use-hold.js";

const TABS = ["all", "skills", "marks"] as const;
const REFRESH_MS = 3_000;

export function ActivityPage({ query }: Pick<Address, "query">): ReactNode {
  const { activity: words, pages } = useWords();
  const tab = oneOf(TABS, query.tab);
  return (
    <>
      <PageHead title={pages.activity} about={tab === "marks" ? words.aboutMarks : words.about}>
        <Tabs
          label={pages.activity}
          choices={TABS}
          chosen={tab}
          names={words.tabs}
          link={(to) => href("activity", { tab: to })}
        />
      </PageHead>
      {tab === "marks" ? <Marks query={query} /> : <Prompts key={tab} tab={tab} query={query} />}
    </>
  );
}

function Prompts({ tab, query }: { tab: "all" | "skills" } & Pick<Address, "query">): ReactNode {
  const words = useWords().activity;
  const offset = offsetIn(query.offset);
  const [held, hold] = useHold<number | undefined>();
  const before = offsetIn(query.before) || held;
  const log = useCall("log", { withSkills: tab === "skills", before, offset, limit: PAGE_SIZE }, REFRESH_MS);
  return (
    <Answer to={log}>
      {({ requests, total }) => {
        // Later pages count from the newest prompt that was seen, so that new ones do not shift them.
        const seenUpTo = before ?? (requests[0] && requests[0].at + 1);
        return (
          <div className="card">
            {total === 0 && <Empty {...words.empty[tab]} />}
            <ul className="items" onPointerMove={() => hold(seenUpTo)} onInput={() => hold(seenUpTo)}>
              {requests.map((request) => (
                <Prompt key={request.id} logged={request} />
              ))}
            </ul>
            <Pager
              offset={offset}
              total={total}
              link={(to) => href("activity", { tab, offset: to, before: to && seenUpTo })}
            />
          </div>
        );
      }}
    </Answer>
  );
}
