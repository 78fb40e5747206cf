import type { ReactNode } from "react";
import type { Task } from "../../../src/records/task.js";
import { useWords } from "../words/language.js";
import { Time } from "./basics.js";

const ACTIONS_SHOWN = 12;

/** Recorded tasks: what was asked, what was done, and what went wrong. */
export function TaskList({ tasks }: { tasks: readonly Task[] }): ReactNode {
  const words = useWords();
  return (
    <ul className="items">
      {tasks.map(({ id, task, at, skills, failure, rootCause, correction, actions }) => (
        <li key={id} className="stack tight">
          <div className="title">
            <span className="one-line" title={task}>
              {task}
            </span>
            <span className="small muted">
              {skills.length > 0 && skills.every(({ inferred }) => inferred) && `${words.attributed} · `}
              <Time at={at} />
            </span>
          </div>
          {(failure ?? rootCause) && (
            <p className="failure small">{[failure, rootCause].filter(Boolean).join(" · ")}</p>
          )}
          {correction && <p className="failure small">{words.corrected(correction)}</p>}
          {actions.length > 0 && (
            <code className="one-line muted">
              {actions.length > ACTIONS_SHOWN && "… → "}
              {actions
                .slice(-ACTIONS_SHOWN)
                .map(({ name, failed }) => (failed ? `${name} ✕` : name))
                .join(" → ")}
            </code>
          )}
        </li>
      ))}
    </ul>
  );
}
