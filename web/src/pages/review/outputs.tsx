import { type ReactNode, useState } from "react";
import type { Result } from "../../api/operations.js";
import { Card, Output } from "../../parts/basics.js";
import { PageButtons } from "../../parts/navigation.js";
import { number, percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";

type Details = Result<"proposals/show">;

const SHOWN = 3;

/** What the two versions gave on the same tasks, side by side. */
export function Outputs({ proposal: { outputs, edit } }: { proposal: Details }): ReactNode {
  const words = useWords().evidence;
  const [offset, setOffset] = useState(0);
  if (outputs.length === 0) return null;
  return (
    <Card title={words.outputs} aside={edit && !edit.keepsEvidence ? words.beforeEdit : words.worstFirst} flush>
      <ul className="items">
        {outputs.slice(offset, offset + SHOWN).map(({ task, current, candidate }) => (
          <li key={task} className="stack tight">
            <p className="strong clamped" title={task}>
              {task}
            </p>
            <div className="sides">
              <Side name={words.current} report={current} />
              <Side name={words.candidate} report={candidate} />
            </div>
          </li>
        ))}
      </ul>
      <PageButtons offset={offset} total={outputs.length} size={SHOWN} onTurn={setOffset} />
    </Card>
  );
}

function Side({ name, report }: { name: string; report: Details["outputs"][number]["current"] }): ReactNode {
  const words = useWords().evidence;
  const { runs, score, tokens, output, failed } = report;
  return (
    <div className="stack tight">
      <p className="small muted">
        {name} · {runs > 0 ? words.scoreIn(percent(score), runs) : words.notRun}
        {tokens ? ` · ${words.tokensEach(number(Math.round(tokens)))}` : ""}
      </p>
      {output && <Output text={output} />}
      {failed.map(({ text, runs: times }) => (
        <p key={text} className="failure small">
          {words.failedIn(times, runs, text)}
        </p>
      ))}
    </div>
  );
}
