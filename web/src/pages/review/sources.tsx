import type { ReactNode } from "react";
import type { Result } from "../../api/operations.js";
import { Card } from "../../parts/basics.js";
import { TaskList } from "../../parts/task-list.js";
import { number } from "../../words/format.js";
import { useWords } from "../../words/language.js";

export const TASKS_AT_FIRST = 20;
const TASKS_AT_MOST = 1_000;

interface SourcesProps {
  proposal: Result<"proposals/show">;
  /** Asks for so many tasks of each kind. */
  onShow: (tasks: number) => void;
}

/** The words and the recorded tasks that a proposal was drawn from. */
export function Sources({ proposal, onShow }: SourcesProps): ReactNode {
  const words = useWords().review;
  const quotes = [...new Set(proposal.quotes?.map(({ text }) => text))];
  const lists = [
    { title: words.failures, tasks: proposal.failures, total: proposal.failureCount },
    { title: words.examples, tasks: proposal.examples, total: proposal.exampleCount },
  ].filter(({ total }) => total > 0);
  return (
    <>
      {quotes.length > 0 && (
        <Card title={words.quotes}>
          {quotes.map((text) => (
            <blockquote key={text} className="quote">
              {text}
            </blockquote>
          ))}
        </Card>
      )}
      {lists.map(({ title, tasks, total }) => (
        <Card key={title} title={title} aside={number(total)} flush>
          <TaskList tasks={tasks} />
          {tasks.length < total && (
            <div className="pager">
              <button type="button" className="button" onClick={() => onShow(TASKS_AT_MOST)}>
                {words.showAll(number(total))}
              </button>
            </div>
          )}
        </Card>
      ))}
    </>
  );
}
