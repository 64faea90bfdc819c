import type { Column, Table } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { formatType, indexOfName } from "@outfall/connector-api/values";
import { textEncoder } from "../codecs/to-text.ts";
import { createdType, toDataType } from "../codecs/types.ts";
import type { Connection } from "../server/connection.ts";
import { blame } from "../server/errors.ts";
import { describeStatement } from "../server/protocol.ts";
import { withTypes } from "../server/read-types.ts";
import type { Cell } from "./row-encoder.ts";
import type { WritePlan } from "./write-plan.ts";

const PATH = ["query"];
/** Text in which a ? or : is no marker: quotes, comments, a cast, an array's slice, and ?? for the operator ?. */
const SKIPPED = String.raw`\bE'(?:[^'\\]|\\[^]|'')*'|'[^']*'|"[^"]*"|(\$[a-z_]*\$)[^]*?\1|--.*|/\*[^]*?\*/|::|\?\?`;
const TOKEN = new RegExp(String.raw`${SKIPPED}|\?|(?<![\p{L}\d_\]\[)]):([\p{L}_][\p{L}\d_]*)`, "giu");

/** Prepares the sink's `query`. Throws `OptionsError`. */
export async function queryPlan(connection: Connection, query: string, input: Table): Promise<WritePlan> {
  const { text, inputIndexes } = bindMarkers(query, input.columns);
  const { parameters } = await describeStatement(connection, text).catch(blame(PATH));
  const types = await withTypes(
    connection,
    parameters.map((oid) => ({ oid, modifier: -1 })),
  );
  if (types.length !== inputIndexes.length)
    throw optionError(PATH, "The query has a marker such as $1.", "Use ? or :name instead.");
  const cells = types.map(({ type }, place): Cell => {
    const inputIndex = inputIndexes[place] as number;
    const { name, type: inputType } = input.columns[inputIndex] as Column;
    const rowType = toDataType(type);
    const encode = textEncoder(inputType, rowType, input.textDialect);
    if (encode) return { name, inputIndex, inputType, rowType, encode };
    throw optionError(
      PATH,
      `The query needs ${type.sql} for "${name}", which is ${formatType(inputType)}.`,
      "Convert it with the Sql transform.",
    );
  });
  return { cells, key: [], callsFor: (change) => [{ statement: text, values: change.cells }] };
}

/** Replaces each marker with a parameter. As in JDBC, a parameter has its column's type. The server finds the type for text. */
function bindMarkers(query: string, columns: readonly Column[]): { text: string; inputIndexes: number[] } {
  const names = columns.map(({ name }) => name);
  const inputIndexes: number[] = [];
  let positional = 0;
  const text = query.replace(TOKEN, (token, _tag, name?: string) => {
    if (token !== "?" && name === undefined) return token === "??" ? "?" : token;
    const index = name === undefined ? positional++ : indexOfName(name, names);
    if (name !== undefined && index < 0)
      throw optionError(PATH, `The input has no column "${name}".`, suggestChoice(name, names));
    const type = columns[index]?.type ?? { kind: "null" };
    const isUntyped = type.kind === "string" || type.kind === "null";
    return `$${inputIndexes.push(index)}${isUntyped ? "" : `::${createdType({ type: { ...type, native: undefined } }).replace(/\(.*\)/g, "")}`}`;
  });
  if (inputIndexes.length === 0 || (positional > 0 && positional !== names.length)) {
    const message = `The query has ${positional} markers (?), and the input has ${names.length} columns.`;
    throw optionError(PATH, message, `Give each column a ?, or name the columns, as in :${names[0]}.`);
  }
  return { text, inputIndexes };
}
