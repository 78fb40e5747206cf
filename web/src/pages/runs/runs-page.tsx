import type { ReactNode } from "react";
import { PageHead } from "../../parts/basics.js";
import { Tabs } from "../../parts/navigation.js";
import { type Address, href, oneOf } from "../../shell/address.js";
import { useMayReview } from "../../shell/caller.js";
import { useWords } from "../../words/language.js";
import { Failures } from "./failures.js";
import { Runs } from "./runs.js";

const TABS = ["recent", "active", "failures"] as const;

export function RunsPage({ query }: Pick<Address, "query">): ReactNode {
  const { runs: words, pages } = useWords();
  const tabs = useMayReview() ? TABS : TABS.filter((name) => name !== "failures");
  const tab = oneOf(tabs, query.tab);
  return (
    <>
      <PageHead title={pages.runs} about={words.about}>
        <Tabs
          label={pages.runs}
          choices={tabs}
          chosen={tab}
          names={words.tabs}
          link={(to) => href("runs", { tab: to })}
        />
      </PageHead>
      {tab === "failures" ? (
        <Failures query={query} />
      ) : (
        <Runs key={`${tab} ${query.offset}`} tab={tab} query={query} />
      )}
    </>
  );
}
