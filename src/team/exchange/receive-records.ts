export * from "./receive-skills.js";
