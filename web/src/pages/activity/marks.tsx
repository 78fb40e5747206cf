import type { ReactNode } from "react";
import type { ShownMark } from "../../../../src/teach/mark.js";
import { useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Empty, Time } from "../../parts/basics.js";
import { Clamped } from "../../parts/clamped.js";
import { MarkStatus, useMarker } from "../../parts/marking.js";
import { offsetIn, PAGE_SIZE, Pager } from "../../parts/navigation.js";
import { type Address, href } from "../../shell/address.js";
import { useWords } from "../../words/language.js";

export function Marks({ query }: Pick<Address, "query">): ReactNode {
  const words = useWords().activity;
  const offset = offsetIn(query.offset);
  return (
    <Answer to={useCall("marks", {})}>
      {({ marks }) => (
        <div className="card">
          {marks.length === 0 && <Empty {...words.empty.marks} />}
          <ul className="items">
            {marks.slice(offset, offset + PAGE_SIZE).map((mark) => (
              <Marked key={mark.id} mark={mark} />
            ))}
          </ul>
          <Pager offset={offset} total={marks.length} link={(to) => href("activity", { ...query, offset: to })} />
        </div>
      )}
    </Answer>
  );
}

function Marked({ mark }: { mark: ShownMark }): ReactNode {
  return (
    <li className="prompt">
      <div className="stack tight">
        <Clamped text={mark.query} />
        <p className="details small muted">
          <Time at={mark.at} />
          <span>{mark.actor}</span>
        </p>
      </div>
      <div className="stack tight">
        <MarkStatus marker={useMarker(mark.query, mark)} />
      </div>
    </li>
  );
}
