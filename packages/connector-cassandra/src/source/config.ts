import { addProblem, adjustable, defineOptions, z } from "@outfall/connector-api";
import { connectionShape, consistencyLevel, LOGIN_OPTIONS } from "../connection/config.ts";
import { isSelect } from "./select-text.ts";

const select = z.string().superRefine((cql, context) => {
  if (cql === "" || isSelect(cql)) return;
  addProblem(context, { path: [], message: '"cql" must be a SELECT statement.', suggestion: "A source only reads." });
});

export const cassandraSourceOptions = defineOptions(
  {
    ...connectionShape,
    cql: select.optional().describe("The SELECT to run. One that reads a whole table is split by token range."),
    table: z.string().optional().describe("The table to read whole."),
    columns: z.array(z.string()).min(1).optional().describe("The columns of the table to read; all by default."),
    consistency_level: adjustable(consistencyLevel.exclude(["ANY"]))
      .default("LOCAL_ONE")
      .describe("Consistency of the reads."),
  },
  { bundled: [LOGIN_OPTIONS], exclusive: [["cql", "table"]] },
).superRefine(({ cql, columns }, context) => {
  if (!cql || !columns) return;
  const message = '"columns" goes with "table", not with "cql".';
  addProblem(context, { path: ["columns"], message, suggestion: "Name the columns in the SELECT instead." });
});

export type CassandraSourceOptions = z.output<typeof cassandraSourceOptions>;
