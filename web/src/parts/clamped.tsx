import { type ReactNode, useEffect, useRef, useState } from "react";
import { useWords } from "../words/language.js";

/** A text of any length in three lines, with a button for the rest. */
export function Clamped({ text, as: Tag = "p" }: { text: string; as?: "p" | "h2" }): ReactNode {
  const words = useWords();
  const element = useRef<HTMLHeadingElement>(null);
  const [open, setOpen] = useState(false);
  const [cut, setCut] = useState(false);
  useEffect(() => {
    const shown = element.current!;
    const observer = new ResizeObserver(() => setCut(shown.scrollHeight > shown.clientHeight + 1));
    observer.observe(shown);
    return () => observer.disconnect();
  }, []);
  return (
    <div>
      <Tag ref={element} className={open ? "prose" : "prose clamped"}>
        {text}
      </Tag>
      {(cut || open) && (
        <button type="button" className="link small" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? words.showLess : words.showAll}
        </button>
      )}
    </div>
  );
}
