import { type ReactNode, useEffect, useRef, useState } from "react";
import { switchTo } from "../api/client.js";
import { useCall } from "../api/use-call.js";
import { ActivityPage } from "../pages/activity/activity-page.js";
import { LibraryPage } from "../pages/library/library-page.js";
import { ReviewPage } from "../pages/review/review-page.js";
import { RunsPage } from "../pages/runs/runs-page.js";
import { TryPage } from "../pages/try/try-page.js";
import { Confirmation } from "../parts/act.js";
import { Answer } from "../parts/answer.js";
import { Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { useWords } from "../words/language.js";
import { href, oneOf, useAddress } from "./address.js";
import { CallerContext } from "./caller.js";
import { IconButton, Preferences } from "./preferences.js";
import { useShortcuts } from "./shortcuts.js";
import { Toast } from "./toast.js";

const pages = { activity: ActivityPage, library: LibraryPage, try: TryPage, runs: RunsPage, review: ReviewPage };
const everyPage = Object.keys(pages) as (keyof typeof pages)[];
/** The others show everyone's prompts and failures, which an agent's token may not read. */
const agentsPages: typeof everyPage = ["library", "try", "runs"];

function signOut(): void {
  switchTo("");
  location.replace(href(""));
}

export function Shell(): ReactNode {
  const words = useWords();
  const whoami = useCall("whoami", {}, 0);
  const caller = whoami.data;
  const names = caller?.role === "agent" ? agentsPages : everyPage;
  const { page: given, query } = useAddress();
  const page = oneOf(names, given);
  const Page = pages[page];
  const waiting = useCall("dashboard/waiting", {}).data;
  const counts: Partial<Record<typeof page, number>> = { runs: waiting?.activeRuns, review: waiting?.openProposals };
  const [helping, setHelping] = useState(false);
  const main = useRef<HTMLElement>(null);
  useShortcuts(names);

  const title = query.skill ?? words.pages[page];
  useEffect(() => {
    document.title = `${title} · Repertoire`;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    return () => {
      document.title = "Repertoire";
    };
  }, [title]);

  return (
    <CallerContext value={caller}>
      <div className="shell">
        <header className="sidebar">
          <button type="button" className="button skip" onClick={() => main.current?.focus()}>
            {words.shell.skip}
          </button>
          <p className="brand">Repertoire</p>
          <nav className="navigation" aria-label={words.shell.pages}>
            {names.map((name) => (
              <a key={name} href={href(name)} aria-current={name === page ? "page" : undefined}>
                <Icon name={name} />
                {words.pages[name]}
                {counts[name] ? <span className="count">{counts[name]}</span> : null}
              </a>
            ))}
          </nav>
          <div className="account">
            {caller && (
              <p className="small">
                <span className="strong">{caller.name}</span>{" "}
                <span className="muted">· {words.roles[caller.role]}</span>
              </p>
            )}
            <div className="switches">
              <Preferences />
              <IconButton icon="keys" label={words.shell.keyboard} onClick={() => setHelping(true)} />
              <IconButton icon="leave" label={words.shell.signOut} onClick={signOut} />
            </div>
          </div>
        </header>
        <main ref={main} className="content stack" tabIndex={-1}>
          {caller ? <Page query={query} /> : <Answer to={whoami}>{() => null}</Answer>}
        </main>
      </div>
      {helping && <KeyboardHelp onClose={() => setHelping(false)} />}
      <Confirmation />
      <Toast />
    </CallerContext>
  );
}

function KeyboardHelp({ onClose }: { onClose: () => void }): ReactNode {
  const { shell } = useWords();
  return (
    <Dialog title={shell.keyboard} onClose={onClose}>
      <ul className="stack tight">
        {Object.entries(shell.keys).map(([keys, effect]) => (
          <li key={keys} className="row spread">
            {effect}
            <kbd>{keys}</kbd>
          </li>
        ))}
      </ul>
      <form method="dialog" className="stack">
        <button type="submit" className="button">
          {shell.close}
        </button>
      </form>
    </Dialog>
  );
}
