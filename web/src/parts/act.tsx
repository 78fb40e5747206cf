import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ApiError } from "../api/client.js";
import { reload } from "../api/use-call.js";
import { useMayReview } from "../shell/caller.js";
import { announce } from "../shell/toast.js";
import { useWords } from "../words/language.js";
import { Failure } from "./answer.js";
import { Dialog } from "./dialog.js";

interface ActProps {
  words: { readonly label: string; readonly effect: string; readonly done: string };
  /** The skill that it changes. */
  skill: string;
  look?: "primary" | "danger";
  /** The label of an optional note, which `perform` gets. */
  asks?: string;
  perform: (note: string) => Promise<unknown>;
}

/** A button that changes the library, once its effect has been read and confirmed. */
export function Act({ words: { label, effect, done }, skill, look, asks, perform }: ActProps): ReactNode {
  const words = useWords();
  const allowed = useMayReview();
  const [state, setState] = useState<{ busy?: boolean; error?: ApiError }>();

  async function confirm(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    setState({ busy: true });
    try {
      await perform(String(new FormData(form).get("note") ?? "").trim());
      form.closest("dialog")?.close();
      announce(done);
    } catch (error) {
      setState({ error: error as ApiError });
    }
    reload();
  }

  return (
    <>
      <button
        type="button"
        className={`button ${look ?? ""}`}
        disabled={!allowed}
        title={allowed ? undefined : words.needsReviewer}
        onClick={() => setState({})}
      >
        {label}
      </button>
      {state && (
        <Dialog title={`${label} · ${skill}`} onClose={() => setState(undefined)}>
          <form className="stack" onSubmit={confirm}>
            <p className="muted">{effect}</p>
            {asks && <input name="note" aria-label={asks} placeholder={asks} autoComplete="off" />}
            {state.error && <Failure error={state.error} />}
            <footer className="row">
              <button
                type="button"
                className="button"
                onClick={(event) => event.currentTarget.closest("dialog")?.close()}
              >
                {words.cancel}
              </button>
              <button type="submit" className="button primary" disabled={state.busy}>
                {label}
              </button>
            </footer>
          </form>
        </Dialog>
      )}
    </>
  );
}
