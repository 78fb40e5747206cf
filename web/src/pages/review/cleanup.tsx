import type { ReactNode } from "react";
import { call } from "../../api/client.js";
import { useCall } from "../../api/use-call.js";
import { Act } from "../../parts/act.js";
import { Answer } from "../../parts/answer.js";
import { Badge, Card, Empty, SkillLink, Time } from "../../parts/basics.js";
import { offsetIn, PAGE_SIZE, Pager } from "../../parts/navigation.js";
import { type Address, href } from "../../shell/address.js";
import { number } from "../../words/format.js";
import { useWords } from "../../words/language.js";
import { SideEffects } from "./decisions.js";

/** Finding the idle skills reads every record of use. */
const IDLE_REFRESH_MS = 60_000;

export function Cleanup({ query }: Pick<Address, "query">): ReactNode {
  const { cleanup: words, actions } = useWords();
  const idle = useCall("cleanup", {}, IDLE_REFRESH_MS);
  const archived = useCall("archive/list", {}).data?.skills ?? [];
  return (
    <>
      <Answer to={idle}>
        {({ skills }) => (
          <Card title={words.title} aside={number(skills.length)} flush>
            {skills.length === 0 && <Empty {...words.empty} />}
            <Paged skills={skills} query={query} by="offset">
              {({ name, reason, lastUsedAt, protection, state }) => (
                <>
                  <div title={reason}>
                    <p className="row">
                      <SkillLink name={name} className="strong" />
                      {protection && <Badge>{words.protections[protection]}</Badge>}
                    </p>
                    <p className="small muted">
                      {lastUsedAt ? words.lastUsed : words.neverUsed}
                      {lastUsedAt && <Time at={lastUsedAt} />}
                    </p>
                  </div>
                  <Act
                    words={actions.archive}
                    skill={name}
                    perform={() => call("archive", { skill: name, seen: state })}
                  />
                </>
              )}
            </Paged>
          </Card>
        )}
      </Answer>
      {archived.length > 0 && (
        <Card title={words.archived} aside={number(archived.length)} flush>
          <Paged skills={archived} query={query} by="archived">
            {({ name, reason, at, state, evicts }) => (
              <>
                <div>
                  <p className="strong">{name}</p>
                  <p className="small muted">
                    {reason} · <Time at={at} />
                  </p>
                </div>
                <Act words={actions.restore} skill={name} perform={() => call("restore", { skill: name, seen: state })}>
                  <SideEffects evicts={evicts} />
                </Act>
              </>
            )}
          </Paged>
        </Card>
      )}
    </>
  );
}

interface PagedProps<Skill> extends Pick<Address, "query"> {
  skills: readonly Skill[];
  /** The part of the address that holds this list's offset. */
  by: string;
  children: (skill: Skill) => ReactNode;
}

function Paged<Skill extends { name: string }>({ skills, query, by, children }: PagedProps<Skill>): ReactNode {
  const offset = offsetIn(query[by]);
  return (
    <>
      <ul className="items">
        {skills.slice(offset, offset + PAGE_SIZE).map((skill) => (
          <li key={skill.name} className="row spread">
            {children(skill)}
          </li>
        ))}
      </ul>
      <Pager offset={offset} total={skills.length} link={(to) => href("review", { ...query, [by]: to })} />
    </>
  );
}
