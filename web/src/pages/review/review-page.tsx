import { type ReactNode, useState } from "react";
import type { ProposalStatus } from "../../../../src/evolve/register/proposals.js";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Empty, PageHead, Time } from "../../parts/basics.js";
import { ListAndDetail } from "../../parts/list-and-detail.js";
import { PAGE_SIZE, Tabs } from "../../parts/navigation.js";
import { type Address, href, oneOf } from "../../shell/address.js";
import { useWords } from "../../words/language.js";
import { Cleanup } from "./cleanup.js";
import { ProposalView } from "./proposal-view.js";
import { Standing } from "./standing.js";

const TABS = ["waiting", "decided", "cleanup"] as const;
const STATUSES: Record<"waiting" | "decided", ProposalStatus[]> = {
  waiting: ["open", "probation"],
  decided: ["registered", "rejected", "rolled-back", "outdated"],
};

export function ReviewPage({ query }: Pick<Address, "query">): ReactNode {
  const { review: words, pages } = useWords();
  const tab = oneOf(TABS, query.tab);
  return (
    <>
      <PageHead title={pages.review} about={words.about}>
        <Tabs
          label={pages.review}
          choices={TABS}
          chosen={tab}
          names={words.tabs}
          link={(to) => href("review", { tab: to })}
        />
      </PageHead>
      {tab === "cleanup" ? <Cleanup query={query} /> : <Proposals key={tab} tab={tab} chosen={query.id} />}
    </>
  );
}

function Proposals({ tab, chosen }: { tab: keyof typeof STATUSES; chosen?: string }): ReactNode {
  const { review: words, showOlder } = useWords();
  const [limit, setLimit] = useState(PAGE_SIZE);
  return (
    <Answer to={useCall("proposals", { status: STATUSES[tab], limit: limit + 1 })}>
      {({ proposals }) => (
        <ListAndDetail
          label={words.list}
          items={proposals.slice(0, limit)}
          chosen={chosen}
          link={(id) => href("review", { tab, id })}
          summary={(proposal) => (
            <>
              <span className="strong one-line">{proposal.skill}</span>
              <span className="small">{proposal.summary.replaceAll("`", "")}</span>
              <span className="title small muted">
                <span className="row">
                  <Standing proposal={proposal} />
                  {words.kinds[proposal.kind]}
                </span>
                <Time at={proposal.at} />
              </span>
            </>
          )}
          detail={(id) => <ProposalView id={id} />}
          empty={<Empty {...words.empty[tab]} />}
        >
          {proposals.length > limit && (
            <div className="pager">
              <button type="button" className="button" onClick={() => setLimit(limit + PAGE_SIZE)}>
                {showOlder}
              </button>
            </div>
          )}
        </ListAndDetail>
      )}
    </Answer>
  );
}
