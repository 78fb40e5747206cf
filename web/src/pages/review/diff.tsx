import { type ReactNode, useMemo } from "react";
import { diffLines, type Line } from "./diff-lines.js";

/** Characters that a model reads and a reviewer would not see. */
const INVISIBLE = /(?!\t|\r$)[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

const codeOf = (character: string): string => character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
const visible = (text: string): string => text.replace(INVISIBLE, (character) => `‹U+${codeOf(character)}›`);

export function Diff({ text }: { text: string }): ReactNode {
  const lines = useMemo(() => diffLines(text), [text]);
  return (
    <div className="diff">
      {lines.map((line) => (
        <DiffLine key={line.place} line={line} />
      ))}
    </div>
  );
}

function DiffLine({ line: { mark, text, number, was, span } }: { line: Line }): ReactNode {
  if (mark === "file") return <div className="file">{visible(text)}</div>;
  const Tag = mark === "+" ? "ins" : mark === "-" ? "del" : "div";
  const [start, end] = span ?? [0, 0];
  return (
    <Tag>
      <span>{number}</span>
      <span>{mark}</span>
      <span>
        {was && <span className="was">{was}→</span>}
        {visible(text.slice(0, start))}
        {end > start && <mark>{visible(text.slice(start, end))}</mark>}
        {visible(text.slice(end))}
      </span>
    </Tag>
  );
}
