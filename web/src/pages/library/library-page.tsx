import { type ReactNode, useState } from "react";
import type { Result } from "../../api/operations.js";
import { useCall } from "../../api/use-call.js";
import { SparkBars } from "../../charts/spark-bars.js";
import { Answer } from "../../parts/answer.js";
import { Empty, Figure, Inline, PageHead } from "../../parts/basics.js";
import { offsetIn, PAGE_SIZE, Pager, Tabs } from "../../parts/navigation.js";
import { useSettled } from "../../parts/use-settled.js";
import { type Address, href, oneOf, type Query } from "../../shell/address.js";
import { number, percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";
import { SkillPage } from "./skill-page.js";
import { SkillTable } from "./skill-table.js";

const FILTERS = ["all", "attention", "unused"] as const;
const ORDERS = ["use", "name", "success"] as const;

export function LibraryPage({ query }: Pick<Address, "query">): ReactNode {
  return query.skill ? <SkillPage key={query.skill} name={query.skill} /> : <Library query={query} />;
}

function Library({ query }: Pick<Address, "query">): ReactNode {
  const { library: words, pages } = useWords();
  const { typed, type } = useSearchText(query.q ?? "");
  const [filter, order, offset] = [oneOf(FILTERS, query.filter), oneOf(ORDERS, query.order), offsetIn(query.offset)];
  const link = (change: Query): string => href("library", { ...query, offset: 0, ...change });
  const overview = useCall("dashboard/overview", {}).data;
  const found = useCall("skills/search", { text: useSettled(typed), filter, order, offset, limit: PAGE_SIZE });
  const nothing = overview?.skills === 0 ? words.empty : typed ? words.noMatch : words.noneIn[filter];

  return (
    <>
      <PageHead title={pages.library} about={words.about} />
      <Figures overview={overview} />
      {overview && <NotLoaded title={words.unreadable} {...overview.unreadable} />}
      {overview && <NotLoaded title={words.hidden} {...overview.hidden} />}
      <div className="row spread">
        <input
          type="search"
          className="search"
          aria-label={words.search}
          placeholder={words.search}
          maxLength={1_000}
          value={typed}
          onChange={({ target }) => type(target.value, link({ q: target.value }))}
        />
        <Tabs
          label={words.filter}
          choices={FILTERS}
          chosen={filter}
          names={words.filters}
          link={(to) => link({ filter: to })}
        />
      </div>
      <Answer to={found}>
        {({ skills, total }) => (
          <div className="card">
            {total === 0 ? (
              <Empty {...nothing} />
            ) : (
              <SkillTable skills={skills} order={order} link={(to) => link({ order: to })} />
            )}
            <Pager offset={offset} total={total} link={(to) => link({ offset: to })} />
          </div>
        )}
      </Answer>
    </>
  );
}

/** The field cannot wait for the address, which changes a moment later: Chinese input methods would lose their place. */
function useSearchText(inAddress: string): { typed: string; type: (text: string, address: string) => void } {
  const [state, setState] = useState({ typed: inAddress, inAddress });
  if (state.inAddress !== inAddress) setState({ typed: inAddress, inAddress });
  return {
    typed: state.typed,
    type(typed, address) {
      setState({ typed, inAddress });
      location.replace(address);
    },
  };
}

function Figures({ overview }: { overview?: Result<"dashboard/overview"> }): ReactNode {
  const words = useWords().library;
  const days = overview?.requestsByDay ?? [];
  const shown = (value: number | undefined): string => (overview ? number(value ?? 0) : "–");
  return (
    <div className="figures">
      <Figure label={words.skills} value={shown(overview?.skills)} />
      <Figure label={words.requests} value={shown(days.reduce((sum, count) => sum + count, 0))}>
        {days.some(Boolean) && <SparkBars counts={days} label={words.byDay} />}
      </Figure>
      <Figure label={words.successRate} value={percent(overview?.successRate ?? null)} />
      <Figure label={words.filters.attention} value={shown(overview?.needAttention)} />
    </div>
  );
}

type NotLoadedProps = Result<"dashboard/overview">["unreadable"] & { title: (count: number) => string };

function NotLoaded({ title, total, files }: NotLoadedProps): ReactNode {
  if (total === 0) return null;
  return (
    <details className="notice" data-tone="warn">
      <summary>{title(total)}</summary>
      <ul className="stack tight">
        {files.map(({ path, message }) => (
          <li key={path + message}>
            <code>{path}</code> <Inline text={message} />
          </li>
        ))}
      </ul>
    </details>
  );
}
