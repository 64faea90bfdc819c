import type { Check } from "../check.ts";
import { numbered, type Trial } from "./trial.ts";

/** The steps of checks, by their names. */
export type Scenarios = Record<string, (trial: Trial) => ReturnType<Check["run"]>>;

// The row counts are prime, so that no buffer happens to be exactly full at the end.
export const FIRST = numbered(1, 101);
export const SECOND = numbered(1001, 53);
export const BOTH = [...FIRST, ...SECOND];
