import type { ReactNode } from "react";
import { number } from "../words/format.js";
import { useWords } from "../words/language.js";

interface TabsProps<Choice extends string> {
  label: string;
  choices: readonly Choice[];
  chosen: Choice;
  names: Readonly<Record<Choice, string>>;
  link: (choice: Choice) => string;
}

export function Tabs<Choice extends string>({ label, choices, chosen, names, link }: TabsProps<Choice>): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {choices.map((choice) => (
        <a key={choice} href={link(choice)} aria-current={choice === chosen || undefined}>
          {names[choice]}
        </a>
      ))}
    </nav>
  );
}

export const PAGE_SIZE = 50;

export const offsetIn = (given: string | undefined): number => Math.max(0, Number.parseInt(given ?? "", 10) || 0);

interface Paging {
  offset: number;
  total: number;
  /** How many items a page has. */
  size?: number;
}

/** Pages a list whose place is kept in the address. */
export function Pager({ link, ...paging }: Paging & { link: (offset: number) => string }): ReactNode {
  const turn = (offset: number): void => {
    location.assign(link(offset));
    scrollTo(0, 0);
  };
  return <PageButtons {...paging} onTurn={turn} />;
}

/** Pages any list, such as one inside another. */
export function PageButtons({
  offset,
  total,
  size = PAGE_SIZE,
  onTurn,
}: Paging & { onTurn: (offset: number) => void }): ReactNode {
  const words = useWords();
  if (total <= size && offset === 0) return null;
  const end = Math.min(offset + size, total);
  const turn = (name: string, to: number, possible: boolean): ReactNode => (
    <button type="button" className="button" disabled={!possible} onClick={() => onTurn(to)}>
      {name}
    </button>
  );
  return (
    <div className="pager row spread">
      <span className="small muted">
        {words.range(number(Math.min(offset + 1, total)), number(end), number(total))}
      </span>
      <span className="row">
        {turn(words.previous, Math.max(0, Math.min(offset, total) - size), offset > 0)}
        {turn(words.next, end, end < total)}
      </span>
    </div>
  );
}
