import { z } from "zod";
import { timeZoneOf } from "../data/time-zone.ts";
import { addProblem } from "./problem.ts";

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
