import { z } from "@outfall/connector-api";

export const pathOption = z
  .string()
  .transform((path) => path.replace(/^file:\/\//, ""))
  .pipe(z.string().min(1));

/** As a `path`: standard input for the source, and standard output for the sink. */
export const STANDARD_STREAM = "-";
