import { isOptionsError } from "@outfall/connector-api";
import { readLiteral } from "@outfall/connector-api/options";
import { formatType } from "@outfall/connector-api/values";
import { tableOf } from "../harness.fixture.ts";
import { Input } from "../mapping/input.ts";
import { COLUMNS, queryOf } from "./expressions.fixture.ts";
import { compileSelect } from "./select.ts";
import { toText } from "./values/cast.ts";

const table = tableOf({
  ...Object.fromEntries(COLUMNS.map(({ name, type }) => [name, type])),
  r: { n: "int", s: "string", inner: { s: "string" }, tags: "map<string, int>" },
});
const row = [
  ...COLUMNS.map(({ value }, index) => (value === "null" ? null : readLiteral(table.columns[index].type, value))),
  [1, "outer", ["inner"], new Map([["k", 2]])],
];

/** The result's type and value, or "no row", or "error" for an invalid query or a bad row. */
export async function evaluate(expression) {
  const mapping = await compileSelect(queryOf(expression), new Input(table)).catch((error) => {
    if (!isOptionsError(error)) throw error;
  });
  if (!mapping) return "error";
  const rejections = [];
  const origin = { source: "row.tsv", unit: "row", numbers: [1] };
  const [result] = mapping.apply({ rows: [row], origin }, (rejection) => rejections.push(rejection)).rows;
  if (!result) return rejections.length > 0 ? "error" : "no row";
  const { type } = mapping.table.columns[0];
  if (result[0] === null) return `${formatType(type)} null`;
  return `${formatType(type)} [${type.kind === "bytes" ? result[0].toString("hex") : toText(type)(result[0])}]`;
}
