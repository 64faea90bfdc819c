// The expressions in fixtures/expressions.tsv, on the row in fixtures/row.tsv. A line that names no difference has the
// result of SeaTunnel 2.3.8. e2e/spec/sql.test.ts checks that against the real SeaTunnel.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compareDecimals } from "@outfall/connector-api/values";

const pathOf = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

function readTable(name) {
  const [names, ...rows] = readFileSync(pathOf(name), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
  return rows.map((cells) => Object.fromEntries(names.map((key, index) => [key, cells[index] ?? ""])));
}

export const ROW_FILE = pathOf("row.tsv");
export const COLUMNS = readTable("row.tsv");
export const EXPRESSIONS = readTable("expressions.tsv");

export function queryOf(expression) {
  return expression.startsWith("where ") ? `select 1 as v from t0 ${expression}` : `select ${expression} as v from t0`;
}

/** SeaTunnel's number of trailing zeros in a decimal is an accident of its conversion to a double. */
export function isSameResult(ours, theirs) {
  const [a, b] = [ours, theirs].map((result) => /^(Decimal.*) \[(.*)\]$/.exec(result));
  return a && b ? a[1] === b[1] && compareDecimals(a[2], b[2]) === 0 : ours === theirs;
}
