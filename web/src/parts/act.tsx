import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ApiError } from "../api/client.js";
import { reload } from "../api/use-call.js";
import { useMayReview } from "../shell/caller.js";
import { personal } from "../shell/stored.js";
import { announce } from "../shell/toast.js";
import { useWords } from "../words/language.js";
import { Refusal } from "./answer.js";
import { Dialog } from "./dialog.js";

interface Action {
  words: { readonly label: string; readonly effect: string; readonly done: string };
  /** The skill that it changes. */
  skill: string;
  /** The label of an optional note, which `perform` gets. */
  asks?: string;
  /** More to read or fill in before confirming. Named fields reach `perform` in the form. */
  children?: ReactNode;
  perform: (note: string, form: FormData) => Promise<unknown>;
}

/**
 * The action as it stood when its button was pressed. A refresh may then move the page on, or take the button away:
 * the decision is still about what the person saw, and its refusal and their text stay in view.
 */
const pending = personal<Action | undefined>(undefined);

/** A button that changes the library, once its effect has been read and confirmed. */
export function Act({ look, ...action }: Action & { look?: "primary" | "danger" }): ReactNode {
  const words = useWords();
  const allowed = useMayReview();
  return (
    <button
      type="button"
      className={`button ${look ?? ""}`}
      disabled={!allowed}
      title={allowed ? undefined : words.needsReviewer}
      onClick={() => pending.set(action)}
    >
      {action.words.label}
    </button>
  );
}

/** The shell shows this once, outside every page. */
export function Confirmation(): ReactNode {
  const action = pending.use();
  return (
    action && (
      <Dialog title={`${action.words.label} · ${action.skill}`} onClose={() => pending.set(undefined)}>
        <ConfirmationForm {...action} />
      </Dialog>
    )
  );
}

function ConfirmationForm({ words: { label, effect, done }, asks, children, perform }: Action): ReactNode {
  const words = useWords();
  const [state, setState] = useState<{ busy?: boolean; error?: ApiError }>({});

  async function confirm(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    setState({ busy: true });
    try {
      await perform(String(fields.get("note") ?? "").trim(), fields);
      form.closest("dialog")?.close();
      announce(done);
    } catch (error) {
      setState({ error: error as ApiError });
    }
    reload();
  }

  return (
    <form className="stack" onSubmit={confirm}>
      <p className="muted">{effect}</p>
      {children}
      {asks && <input name="note" aria-label={asks} placeholder={asks} autoComplete="off" />}
      {state.error && <Refusal error={state.error} />}
      <footer className="row">
        <button type="button" className="button" onClick={(event) => event.currentTarget.closest("dialog")?.close()}>
          {words.cancel}
        </button>
        <button type="submit" className="button primary" disabled={state.busy}>
          {label}
        </button>
      </footer>
    </form>
  );
}
