import { z } from "@outfall/connector-api";
import { isRecord } from "@outfall/connector-api/values";

/** A block of `name = name`, in the written order. `z.record` would move keys like "10" to the front. */
export const namePairs = z
  .custom<Record<string, string>>(
    (block) =>
      isRecord(block) &&
      Object.keys(block).length > 0 &&
      Object.values(block).every((name) => name !== "" && ["string", "number", "boolean"].includes(typeof name)),
    { message: "This must be a block of column names.", params: { suggestion: "Write it as { a = b }." } },
  )
  .meta({ title: "block" })
  .transform((block) => Object.entries(block).map(([left, right]): [string, string] => [left, String(right)]));
