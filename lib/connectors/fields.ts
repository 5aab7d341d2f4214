import * as z from "zod";
import { publicUrlProblem } from "../planner/public-url.ts";
import { PLAN_LIMITS } from "../planner/vocabulary.ts";
import { isBlank } from "../text/reveal.ts";

export const text = z
  .string()
  .trim()
  .max(PLAN_LIMITS.text)
  .refine((value) => !isBlank(value), "must not be blank");

export const publicUrl = z
  .string()
  .trim()
  .max(PLAN_LIMITS.text)
  .refine((url) => !publicUrlProblem(url), { error: ({ input }) => publicUrlProblem(String(input)) });
