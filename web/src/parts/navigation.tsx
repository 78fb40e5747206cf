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

interface PagerProps {
  offset: number;
  total: number;
  link: (offset: number) => string;
}

export function Pager({ offset, total, link }: PagerProps): ReactNode {
  const words = useWords();
  if (total <= PAGE_SIZE && offset === 0) return null;
  const end = Math.min(offset + PAGE_SIZE, total);
  const turn = (name: string, to: number, possible: boolean): ReactNode => (
    <button
      type="button"
      className="button"
      disabled={!possible}
      onClick={() => {
        location.assign(link(to));
        scrollTo(0, 0);
      }}
    >
      {name}
    </button>
  );
  return (
    <div className="pager row spread">
      <span className="small muted">
        {words.range(number(Math.min(offset + 1, total)), number(end), number(total))}
      </span>
      <span className="row">
        {turn(words.previous, Math.max(0, Math.min(offset, total) - PAGE_SIZE), offset > 0)}
        {turn(words.next, end, end < total)}
      </span>
    </div>
  );
}
