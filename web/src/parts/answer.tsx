import type { ReactNode } from "react";
import type { ApiError } from "../api/client.js";
import type { Loaded } from "../api/use-call.js";
import { useWords } from "../words/language.js";
import { Inline, Notice } from "./basics.js";

/** Shows what a call returned, or that it is under way, or why it failed. */
export function Answer<Data>({ to, children }: { to: Loaded<Data>; children: (data: Data) => ReactNode }): ReactNode {
  const words = useWords();
  if (to.data === undefined && !to.error) return <p className="loading muted">{words.loading}</p>;
  return (
    <>
      {to.error && (
        <div className="in-view">
          <Failure error={to.error} />
        </div>
      )}
      {to.data !== undefined && children(to.data)}
    </>
  );
}

function Failure({ error }: { error: ApiError }): ReactNode {
  const words = useWords();
  return (
    <Notice tone="bad">
      <Inline text={error.kind === "unreachable" ? words.unreachable : error.message} />
    </Notice>
  );
}

const bringIntoView = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

/** Why the server turned down what the person just did. */
export function Refusal({ error }: { error: ApiError }): ReactNode {
  return (
    <div ref={bringIntoView} className="refusal">
      <Failure error={error} />
    </div>
  );
}
