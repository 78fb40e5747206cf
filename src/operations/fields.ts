import { z } from "zod";

export const skillName = z.string().min(1).max(500).describe("The skill's name.");
