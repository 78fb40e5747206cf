import { type ReactNode, useState } from "react";

interface ListAndDetailProps<Item> {
  label: string;
  items: readonly Item[];
  /** The id in the address. Without one, the item that came first stays open however the list changes. */
  chosen?: string;
  link: (id: string) => string;
  summary: (item: Item) => ReactNode;
  detail: (id: string) => ReactNode;
  empty: ReactNode;
  /** Below the list. */
  children?: ReactNode;
}

export function ListAndDetail<Item extends { readonly id: string }>(props: ListAndDetailProps<Item>): ReactNode {
  const { label, items, chosen, link, summary, detail, empty, children } = props;
  const [first, setFirst] = useState(items[0]?.id);
  if (!first && items[0]) setFirst(items[0].id);
  const open = chosen ?? first;
  if (!open) return <div className="card">{empty}</div>;
  return (
    <div className="list-and-detail">
      <div className="card list">
        <nav className="items" aria-label={label}>
          {items.map((item) => (
            <a
              key={item.id}
              className="stack tight"
              href={link(item.id)}
              aria-current={item.id === open || undefined}
              data-item
            >
              {summary(item)}
            </a>
          ))}
        </nav>
        {items.length === 0 && empty}
        {children}
      </div>
      <div key={open} className="stack">
        {detail(open)}
      </div>
    </div>
  );
}
