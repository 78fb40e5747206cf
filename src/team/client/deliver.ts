export * from "./copy-skills.js";
