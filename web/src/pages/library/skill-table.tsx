import type { ReactNode } from "react";
import type { FoundSkill } from "../../../../src/dashboard/search-skills.js";
import type { SkillRow } from "../../../../src/dashboard/skill-rows.js";
import { Badge, Meter, type Tone } from "../../parts/basics.js";
import { Icon } from "../../parts/icon.js";
import { href } from "../../shell/address.js";
import { number, percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";

type Order = "use" | "name" | "success";

const TONES: Record<SkillRow["health"], Tone> = {
  failing: "bad",
  flawed: "warn",
  healthy: "good",
  unproven: "info",
  unused: "plain",
};

interface SkillTableProps {
  skills: readonly FoundSkill[];
  order: Order;
  link: (order: Order) => string;
}

export function SkillTable({ skills, order, link }: SkillTableProps): ReactNode {
  const words = useWords().library;
  const sortable = (by: Order, name: string, className: string): ReactNode => (
    <th className={className} aria-sort={order !== by ? undefined : by === "use" ? "descending" : "ascending"}>
      <a className="sort" href={link(by)}>
        {name}
        {order === by && <Icon name="down" />}
      </a>
    </th>
  );
  return (
    <table className="table skills">
      <thead>
        <tr>
          {sortable("name", words.skill, "")}
          <th className="health">{words.health}</th>
          {sortable("use", words.loads, "number optional")}
          <th className="number optional">{words.tasks}</th>
          {sortable("success", words.success, "success optional")}
        </tr>
      </thead>
      <tbody>
        {skills.map((skill) => (
          <tr key={skill.name}>
            <td>
              <div className="row">
                <a className="strong" href={href("library", { skill: skill.name })} data-item>
                  {skill.name}
                </a>
                <Modes skill={skill} />
              </div>
              <span className="one-line small muted">{skill.description}</span>
              {skill.excerpt && <span className="excerpt one-line small">{skill.excerpt}</span>}
            </td>
            <td>
              <Health skill={skill} />
              <RecentRate skill={skill} />
            </td>
            <td className="number optional">{number(skill.loads)}</td>
            <td className="number optional">{number(skill.runs)}</td>
            <td className="optional">
              <span className="rate">
                {percent(skill.successRate)}
                <Meter share={skill.successRate ?? 0} tone="info" />
              </span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Health({ skill: { health } }: { skill: SkillRow }): ReactNode {
  const { name, meaning } = useWords().health[health];
  return (
    <span title={meaning}>
      <Badge tone={TONES[health]}>{name}</Badge>
    </span>
  );
}

/** Health goes by recent outcomes, and would otherwise seem to contradict the rate over all time. */
function RecentRate({ skill: { judgedOn } }: { skill: SkillRow }): ReactNode {
  const words = useWords().library;
  if (!judgedOn?.days) return null;
  const { successes, failures, days } = judgedOn;
  return <p className="small muted">{words.recentRate(percent(successes / (successes + failures)), days)}</p>;
}

export function Modes({ skill }: { skill: SkillRow }): ReactNode {
  const words = useWords().skill;
  return (
    <>
      {skill.resident && <Badge>{words.resident}</Badge>}
      {skill.hides.length > 0 && <Badge tone="warn">{words.clash}</Badge>}
      {skill.manualOnly && <Badge>{words.manualOnly}</Badge>}
    </>
  );
}
