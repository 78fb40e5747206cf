import { language } from "./language.js";
import { runProgram } from "./program.js";
import { sections } from "./sections.js";

await runProgram(sections, language() === "zh" ? (await import("./chinese/help.js")).chineseHelp : {});
