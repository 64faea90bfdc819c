import type { z } from "zod";
import type { Table } from "../data/table.ts";

/** The source of a sink's rows. A sink can do more, such as copy a table's schema, if the source is of its own package. */
export interface KnownSource {
  /** As the source reads it, before any transform. */
  readonly table: Table;
  /** The source's options, if `declared` is the `options` of that source's plugin. */
  optionsOf<Options>(declared: z.ZodType<Options>): Options | undefined;
}
