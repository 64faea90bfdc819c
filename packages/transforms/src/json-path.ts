import type { DataType, OptionPath, Row, Value } from "@outfall/connector-api";
import { defineOptions, isValueError, messageOf, optionError, ValueError, z } from "@outfall/connector-api";
import { addProblem, typeOption } from "@outfall/connector-api/options";
import { formatType, jsonReader, jsonWriter, parseJson, plainType } from "@outfall/connector-api/values";
import { compile, type JSONPathQuery, type JSONValue } from "json-p3";
import type { InputColumn } from "./mapping/input.ts";
import { defineTableTransform } from "./mapping/per-table.ts";
import { adding, type Output, SKIP_ROW } from "./mapping/projection.ts";
import { quoteLooseJson } from "./syntax/loose-json.ts";

/** Queries run on `plain`, whose numbers they can compare. Results are taken from `exact`, which keeps every digit. */
interface Document {
  readonly plain: JSONValue;
  readonly exact: unknown;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

const path = z.string().transform((written, context) => {
  try {
    return {
      written,
      query: compile(written.startsWith("$") ? written : `$${written.startsWith("[") ? "" : "."}${written}`),
    };
  } catch (error) {
    const suggestion = "Use the syntax of RFC 9535, such as $.items[0].name or $['a b'].";
    addProblem(context, { path: [], message: `The path is not valid: ${messageOf(error)}.`, suggestion });
    return z.NEVER;
  }
});

/** A plain `z.array` option would split a single string at its commas. */
function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .unknown()
    .transform((given): unknown => (Array.isArray(given) ? given : [given]))
    .pipe(z.array(item).min(1));
}

/** An entry defines one new column, or several new columns that have the same `src_field`. */
const entry = defineOptions({
  src_field: z.string(),
  path: oneOrMore(path),
  dest_field: oneOrMore(z.string().min(1)),
  dest_type: oneOrMore(typeOption).optional(),
  column_error_handle_way: z.enum(["FAIL", "SKIP", "SKIP_ROW"]).optional(),
}).transform(({ path: paths, dest_field: names, dest_type: types, ...shared }, context) => {
  if (names.length !== paths.length || (types && types.length !== paths.length)) {
    const message = '"path", "dest_field" and "dest_type" differ in length.';
    addProblem(context, { path: [], message, suggestion: "Give one name and one type for each path." });
  }
  return paths.map((one, index) => ({
    ...shared,
    path: one,
    dest_field: names[index] ?? "",
    dest_type: types?.[index] ?? ({ kind: "string" } as const),
  }));
});

export const jsonPathTransform = defineTableTransform({
  name: "JsonPath",
  description: "Extracts values from JSON into new columns.",
  rule: defineOptions({
    columns: z
      .array(entry)
      .min(1)
      .describe("The new columns. Each has src_field, path, dest_field, dest_type and column_error_handle_way."),
    row_error_handle_way: z
      .enum(["FAIL", "SKIP"])
      .default("FAIL")
      .describe("What to do with a row in which a value is absent or does not fit its type."),
  }),
  compile({ columns, row_error_handle_way: rowWay }, input) {
    const documents = new Map<InputColumn, (row: Row) => Document | undefined>();
    const numbered = columns.flatMap((several, index) => several.map((options) => ({ options, index })));
    const outputs = numbered.map(({ options, index }): Output => {
      const place = ["columns", index, "src_field"];
      const from = input.require(options.src_field, place);
      const documentOf = documents.get(from) ?? documentReader(from, place);
      documents.set(from, documentOf);
      const read = jsonReader(options.dest_type, { ignoreUnknownFields: true });
      const way = options.column_error_handle_way ?? (rowWay === "SKIP" ? "SKIP_ROW" : "FAIL");
      return {
        column: { name: options.dest_field, type: options.dest_type },
        from,
        compute(row) {
          try {
            const document = documentOf(row);
            return document ? read(select(options.path.query, document)) : null;
          } catch (error) {
            if (!isValueError(error)) throw error;
            if (way === "FAIL") throw new ValueError(`at ${options.path.written}, ${error.message}`);
            return way === "SKIP" ? null : SKIP_ROW;
          }
        },
      };
    });
    return adding(input, outputs);
  },
});

/** A path that can match several places gives a list. */
function select(query: JSONPathQuery, { plain, exact }: Document): unknown {
  const found = query
    .query(plain)
    .nodes.map(({ location }) => location.reduce((parent, step) => (parent as Record<string, unknown>)[step], exact));
  if (!query.singularQuery()) return found;
  if (found.length === 0) throw new ValueError("there is no value");
  return found[0];
}

/** Parses each row's JSON only once, even if several paths query the JSON. */
function documentReader({ name, type, index }: InputColumn, place: OptionPath): (row: Row) => Document | undefined {
  const toJson = jsonOf(plainType(type));
  if (!toJson) {
    const message = `The column "${name}" is ${formatType(type)}, which cannot hold JSON.`;
    throw optionError(place, message, "Name a string, bytes, array, map or nested row.");
  }
  let last: { value: Value; document: Document } | undefined;
  return (row) => {
    const value = row[index] ?? null;
    if (value === null) return undefined;
    if (last?.value !== value) {
      const text = quoteLooseJson(toJson(value));
      last = { value, document: { exact: parseJson(text), plain: JSON.parse(text) } };
    }
    return last.document;
  };
}

function jsonOf(type: DataType): ((value: Value) => string) | undefined {
  if (type.kind === "string") return (value) => value as string;
  if (type.kind === "bytes") return decodeUtf8;
  if (type.kind === "array" || type.kind === "map") return jsonWriter(type);
  if (type.kind !== "row") return undefined;
  // As in SeaTunnel, a path sees a nested row as the list of its values.
  const writers = type.fields.map((field) => jsonWriter(field.type));
  return (row) => `[${writers.map((write, index) => write((row as Row)[index] ?? null))}]`;
}

function decodeUtf8(bytes: Value): string {
  try {
    return utf8.decode(bytes as Uint8Array);
  } catch (cause) {
    throw new ValueError("the bytes are not UTF-8 text", { cause });
  }
}
