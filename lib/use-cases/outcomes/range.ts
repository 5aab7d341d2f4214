import * as z from "zod";
import type { Period } from "../../store/outcomes.ts";
import { addDays, isTimeZone, startOfDay } from "../../text/days.ts";

// An address can be edited by hand, so what cannot be read in it is dropped. The page names the range that it used.
const day = z.iso
  .date()
  .refine((date) => date >= "1970" && date < "9999")
  .optional()
  .catch(undefined);

/** Whole days, both ends included, in the viewer's time zone. */
export const rangeSchema = z.object({
  from: day,
  to: day,
  zone: z.string().max(64).refine(isTimeZone).optional().catch(undefined),
});

export type Range = z.infer<typeof rangeSchema>;

export const periodOf = ({ from, to, zone = "UTC" }: Range): Period => ({
  start: from && startOfDay(from, zone),
  end: to && startOfDay(addDays(to, 1), zone),
});
