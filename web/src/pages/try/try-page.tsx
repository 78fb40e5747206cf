import type { KeyboardEvent, ReactNode, SubmitEvent } from "react";
import type { Result } from "../../api/operations.js";
import { reload, useCall } from "../../api/use-call.js";
import { Answer } from "../../parts/answer.js";
import { Badge, Card, Chips, Empty, Inline, Meter, Notice, Output, PageHead } from "../../parts/basics.js";
import { href } from "../../shell/address.js";
import { personal } from "../../shell/stored.js";
import { number } from "../../words/format.js";
import { useWords } from "../../words/language.js";
import { Candidates } from "./candidates.js";

/** Not in the address: a request may hold a secret, and the browser would keep it in its history. */
export const tried = personal({ request: "", stage: "" });

export function TryPage(): ReactNode {
  const { trial: words, pages } = useWords();
  const { request, stage } = tried.use();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    tried.set({ request: String(form.get("request")).trim(), stage: String(form.get("stage")).trim() });
    reload();
  }

  function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
    // In a Chinese input method Enter picks a word; Safari tells so only by the key code.
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <>
      <PageHead title={pages.try} about={words.about} />
      <form className="request" onSubmit={submit}>
        <textarea
          name="request"
          rows={1}
          aria-label={words.request}
          placeholder={words.placeholder}
          defaultValue={request}
          onKeyDown={submitOnEnter}
          required
        />
        <input
          name="stage"
          aria-label={words.stage}
          placeholder={words.stage}
          defaultValue={stage}
          maxLength={200}
          autoComplete="off"
        />
        <button type="submit" className="button primary">
          {words.route}
        </button>
      </form>
      {request ? (
        <Trial key={request} request={request} stage={stage || undefined} />
      ) : (
        <div className="card">
          <Empty {...words.empty} />
        </div>
      )}
    </>
  );
}

function Trial({ request, stage }: { request: string; stage?: string }): ReactNode {
  return (
    <Answer to={useCall("dashboard/try", { request, stage }, 0)}>
      {(trial) => (
        <div className="columns">
          <Candidates request={request} trial={trial} />
          <div className="stack">
            {trial.withOffers && <WithOffers {...trial.withOffers} />}
            <ContextCard trial={trial} />
          </div>
        </div>
      )}
    </Answer>
  );
}

function WithOffers({ text, tokens }: { text: string; tokens: number }): ReactNode {
  const words = useWords().trial;
  return (
    <Card title={words.forCodingAgent} aside={words.roughly(number(tokens))}>
      <p className="small muted">{words.onlyOffered}</p>
      <Output className="context" text={text} />
    </Card>
  );
}

function ContextCard({
  trial: { withOffers, context, budget, listingTokens },
}: {
  trial: Result<"dashboard/try">;
}): ReactNode {
  const words = useWords().trial;
  return (
    <Card
      title={withOffers ? words.forProgram : words.context}
      aside={words.ofBudget(number(context.tokens), number(budget))}
    >
      <div className="stack tight">
        <Meter share={context.tokens / Math.max(1, budget)} tone="info" />
        <p className="small muted">{words.listingCost(number(listingTokens))}</p>
      </div>
      {context.parts.length === 0 && <p className="muted">{words.noContext}</p>}
      <ul className="stack tight">
        {context.parts.map(({ name, role, tokens }) => (
          <li key={name} className="row spread">
            <span className="row">
              <a href={href("library", { skill: name })}>{name}</a>
              <Badge tone={role === "chosen" ? "good" : "plain"}>{words.roles[role]}</Badge>
              {context.pointers.includes(name) && <Badge tone="warn">{words.pointer}</Badge>}
            </span>
            <span className="small muted">{words.tokens(number(tokens))}</span>
          </li>
        ))}
      </ul>
      {context.tools.length > 0 && (
        <p className="row">
          <Chips code items={context.tools} />
        </p>
      )}
      {context.notes.map((note) => (
        <Notice key={note} tone="warn">
          <Inline text={note} />
        </Notice>
      ))}
      {context.text && <Output className="context" text={context.text} />}
    </Card>
  );
}
