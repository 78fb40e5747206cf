import type { ReactNode } from "react";
import { call } from "../../api/client.js";
import type { Result } from "../../api/operations.js";
import { Act } from "../../parts/act.js";
import { Notice } from "../../parts/basics.js";
import { href } from "../../shell/address.js";
import { useWords } from "../../words/language.js";

type Details = Result<"proposals/show">;

/** Says what else an action would archive or end, if anything. */
export function SideEffects({
  evicts,
  merges,
  endsProbationOf,
}: Pick<Details, "evicts" | "merges" | "endsProbationOf">): ReactNode {
  const words = useWords().review;
  return (
    <>
      {merges && <Notice tone="warn">{words.merges(merges)}</Notice>}
      {evicts.length > 0 && <Notice tone="warn">{words.evicts(evicts)}</Notice>}
      {endsProbationOf && <Notice tone="warn">{words.endsProbation}</Notice>}
    </>
  );
}

/** What a reviewer can do with a proposal. Each call names the state on this page. */
export function Decisions({ proposal }: { proposal: Details }): ReactNode {
  const { review: words, actions } = useWords();
  const { id, skill, kind, status, state, edit, verified, undoable } = proposal;
  const decided = { id, seen: state };
  const waits = status === "open" || status === "probation";
  const fits = waits && edit?.fits !== false;
  const approval =
    edit && !edit.keepsEvidence
      ? "approveEdited"
      : kind === "instructions"
        ? "approveLine"
        : verified
          ? "approve"
          : "approveUnverified";
  return (
    <footer className="row">
      {fits && (
        <Act
          words={actions[approval]}
          skill={skill}
          look={edit ? undefined : "primary"}
          perform={() => call("proposals/approve", decided)}
        >
          <SideEffects {...proposal} />
        </Act>
      )}
      {fits && status === "open" && !proposal.endsProbationOf && (kind === "patch" || kind === "new-skill") && (
        <Act
          words={actions.probation}
          skill={skill}
          perform={() => call("proposals/approve", { ...decided, probation: true })}
        />
      )}
      {fits && status === "open" && proposal.files.length > 0 && <Edit proposal={proposal} />}
      {waits && (
        <Act
          words={actions.reject}
          skill={skill}
          look="danger"
          asks={words.why}
          perform={(reason) => call("proposals/reject", { ...decided, reason })}
        />
      )}
      {undoable && <Act words={actions.undo} skill={skill} perform={() => call("proposals/rollback", decided)} />}
      {status === "registered" && !undoable && <span className="small muted">{words.changedSince}</span>}
    </footer>
  );
}

function Edit({ proposal: { id, skill, state, files } }: { proposal: Details }): ReactNode {
  async function save(_note: string, form: FormData): Promise<void> {
    const edited = files.map(({ path, text }, place) => ({
      path,
      // A text area knows only one kind of line end.
      text: String(form.get(`file-${place}`)).replace(/\r?\n/g, text.includes("\r\n") ? "\r\n" : "\n"),
    }));
    const successor = await call("proposals/edit", { id, seen: state, files: edited });
    location.assign(href("review", { id: successor.id }));
  }
  return (
    <Act words={useWords().actions.edit} skill={skill} perform={save}>
      {files.map(({ path, text }, place) => (
        <label key={path} className="stack tight editor">
          <span className="small muted">{path}</span>
          <textarea
            name={`file-${place}`}
            defaultValue={text}
            rows={Math.min(18, text.split("\n").length + 2)}
            spellCheck={false}
          />
        </label>
      ))}
    </Act>
  );
}
