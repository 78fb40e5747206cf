import type { ReactNode } from "react";
import { href } from "../shell/address.js";
import { ago, percent } from "../words/format.js";
import { useWords } from "../words/language.js";

export type Tone = "plain" | "good" | "warn" | "bad" | "info";

interface Toned {
  tone?: Tone;
  children: ReactNode;
}

export function Badge({ tone = "plain", children }: Toned): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Notice({ tone = "plain", children }: Toned): ReactNode {
  return (
    <p className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      {children}
    </p>
  );
}

export function PageHead({
  title,
  about,
  children,
}: {
  title: string;
  about?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <header className="row spread">
      <div>
        <h1>{title}</h1>
        {about && <p className="muted">{about}</p>}
      </div>
      {children}
    </header>
  );
}

interface CardProps {
  title: ReactNode;
  aside?: ReactNode;
  /** The content reaches the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, aside, flush, children }: CardProps): ReactNode {
  return (
    <section className="card">
      <div className="card-head row spread">
        <h2>{title}</h2>
        {aside && <span className="row small muted">{aside}</span>}
      </div>
      <div className={flush ? "card-flush" : "card-body stack"}>{children}</div>
    </section>
  );
}

export function Figure({ label, value, children }: { label: string; value: string; children?: ReactNode }): ReactNode {
  return (
    <div className="card figure">
      <p className="small muted">{label}</p>
      <div className="row spread">
        <strong>{value}</strong>
        {children}
      </div>
    </div>
  );
}

/** Says why there is nothing here, and what to do next. */
export function Empty({ title, next, command }: { title: string; next: string; command?: string }): ReactNode {
  return (
    <div className="empty">
      <p className="strong">{title}</p>
      <p className="muted">{next}</p>
      {command && <code className="command">{command}</code>}
    </div>
  );
}

export function Meter({ share, tone }: { share: number; tone: Tone }): ReactNode {
  return (
    <span className="meter" data-tone={tone}>
      <span style={{ width: percent(share) }} />
    </span>
  );
}

export function Time({ at }: { at: number }): ReactNode {
  const { locale, justNow } = useWords();
  const date = new Date(at);
  return (
    <time dateTime={date.toJSON()} title={date.toLocaleString(locale)}>
      {ago(at, locale) ?? justNow}
    </time>
  );
}

export function SkillLink({ name, className = "link" }: { name: string; className?: string }): ReactNode {
  return (
    <a className={className} href={href("library", { skill: name })}>
      {name}
    </a>
  );
}

export function Chips({ items, code }: { items: readonly string[]; code?: boolean }): ReactNode {
  const Tag = code ? "code" : "span";
  return [...new Set(items)].map((item) => (
    <Tag key={item} className="chip">
      {item}
    </Tag>
  ));
}

export function Output({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <pre className={className} tabIndex={0}>
      {text}
    </pre>
  );
}

/** A line of text in which `backticks` mark code. No other Markdown is read. */
export function Inline({ text }: { text: string }): ReactNode {
  return [...text.matchAll(/`([^`\n]+)`|[^`]+|`/g)].map((part) =>
    part[1] ? <code key={part.index}>{part[1]}</code> : part[0],
  );
}
