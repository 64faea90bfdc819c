import { z } from "@outfall/connector-api";

export const pathOption = z
  .string()
  .transform((path) => path.replace(/^file:\/\//, ""))
  .pipe(z.string().min(1));
