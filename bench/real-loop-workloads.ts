/** A request, and the one command that is right. */
type Task = [string, string];

export interface Workload {
  readonly description: string;
  /** They lack the house rule that the tasks' commands follow. */
  readonly steps: string;
  readonly seen: readonly Task[];
  readonly unseen: readonly Task[];
}

/** Two of three tasks are of the first kind. `_` stands for the name. */
function tasksOf(commands: [string, string], names: string, first: readonly string[], second: string): Task[] {
  return names.split(" ").map((name, at) => {
    const [request, command] = at % 3 === 2 ? [second, commands[1]] : [first[at % first.length]!, commands[0]];
    return [request.replace("_", name), command.replace("_", name)];
  });
}

const packages: [string, string] = ["pnpm add --save-exact _", "pnpm remove _"];
const branches: [string, string] = ["git switch -c team/_", "git branch -d team/_"];

export const workloads: Readonly<Record<string, Workload>> = {
  "package-commands": {
    description: "Writes the one-line command that installs or removes a JavaScript package.",
    steps: "1. To install a package, answer: pnpm add PACKAGE\n2. To remove a package, answer: pnpm remove PACKAGE",
    seen: tasksOf(
      packages,
      "lodash axios moment zod chalk request dayjs uuid jquery yargs pino underscore",
      ["Install the _ package.", "Add _ to the project."],
      "Remove the _ package.",
    ),
    unseen: tasksOf(
      packages,
      "express react redux vite eslint gulp prettier jest mocha koa rxjs grunt sharp dotenv bower ramda nanoid karma luxon cheerio chai helmet morgan sinon fastify knex babel immer ajv tslint",
      ["Please install _.", "We need to install _ here.", "Can you add the _ package?", "install _"],
      "Please remove _ from this project.",
    ),
  },
  "branch-commands": {
    description: "Writes the one-line git command that creates or deletes a branch.",
    steps: "1. To create a branch, answer: git switch -c NAME\n2. To delete a branch, answer: git branch -d NAME",
    seen: tasksOf(
      branches,
      "login search cache billing signup export upload theme backup payments sidebar logging invoices alerts profile filters reports metrics",
      ["Create a branch named _.", "Create the branch _."],
      "Delete the branch _.",
    ),
    unseen: tasksOf(
      branches,
      "basket avatars coupons emails footer header icons locale maps news orders pricing quotas ratings routes sitemap tags taxes tokens videos wallet widgets comments charts drafts feeds forms inbox jobs menus",
      ["Please create a branch called _.", "I need a new branch named _.", "Can you create a branch named _?"],
      "Please delete the branch called _.",
    ),
  },
};
