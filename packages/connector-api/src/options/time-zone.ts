import { z } from "zod";
import { addProblem } from "../errors/option-problem.ts";
import { timeZoneOf } from "../values/time-zone.ts";

/** An option that names a time zone, and gives it as a `TimeZone`. */
export const timeZoneOption = z.string().transform((name, context) => {
  try {
    return timeZoneOf(name);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const suggestion = 'Use a name such as "Europe/Paris", or an offset such as "+08:00".';
    addProblem(context, { path: [], message: `The time zone "${name}" is unknown.`, suggestion });
    return z.NEVER;
  }
});
