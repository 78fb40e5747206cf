import type { ReactNode, SubmitEvent } from "react";
import { switchTo, tokenRefused } from "../api/client.js";
import { Inline, Notice } from "../parts/basics.js";
import { useWords } from "../words/language.js";
import { Preferences } from "./preferences.js";

export function SignIn(): ReactNode {
  const words = useWords().signIn;
  const refused = tokenRefused.use();
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("token"));
    // People paste the whole line that `serve` printed, or the token with its quotes.
    switchTo(/rep_\w+/.exec(typed)?.[0] ?? typed.trim());
  };
  return (
    <main className="sign-in stack">
      <div className="row spread">
        <p className="brand">Repertoire</p>
        <span className="switches">
          <Preferences />
        </span>
      </div>
      <form className="card stack" onSubmit={submit}>
        <h1>{words.title}</h1>
        <p className="muted">
          <Inline text={words.about} />
        </p>
        {refused && <Notice tone="bad">{words.refused}</Notice>}
        {/* biome-ignore lint/a11y/noAutofocus: it is the page's only field */}
        <input name="token" type="password" aria-label={words.token} placeholder="rep_…" required autoFocus />
        <button type="submit" className="button primary">
          {words.open}
        </button>
      </form>
    </main>
  );
}
