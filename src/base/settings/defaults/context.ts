import { count, texts } from "../setting.js";

export const context = {
  budget: count(8_000, "The most tokens of skill text in a context.", { harmless: true }),
  residentBudget: count(1_500, "The part of the budget that resident skills may take.", { harmless: true }),
  residents: texts([], "Skills to keep resident, besides those whose authors say so."),
  maxTools: count(8, "The most tools that the model sees at once, beside the control tool.", {
    min: 1,
    harmless: true,
  }),
};
