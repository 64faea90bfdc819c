import { indexOfName, matchNames } from "@outfall/connector-api/values";
import { namesOf } from "../core/columns.ts";
import type { Input } from "../core/input.ts";
import { optionError, type ReadOptions } from "../core/options.ts";
import { readRecords } from "../text/records.ts";
import { countLines } from "../text/search.ts";
import { isExtraColumn } from "../values/row-reader.ts";
import { type Dialect, guessDelimiter, MAX_FIELDS } from "./dialect.ts";
import { csvRules } from "./tokenizer.ts";

const REVERSED_BYTE_ORDER_MARK = "\ufffe";
const NUMBER_OR_DATE = /^[+-]?\d[\d.,:/ TZ+-]*$/;
/** How many records are searched for a header that has a title above it. */
const RECORDS_SEARCHED = 20;

export interface Header {
  /** Absent if the input has no header line. */
  readonly names?: string[];
  /** The number of fields in the header, or else in the first record. */
  readonly width: number;
  readonly firstDataLine: number;
}

/** One of the first records, as a candidate for the header. */
interface TopRecord {
  readonly text: string;
  readonly line: number;
  /** The trimmed fields, without empty fields at the end. */
  readonly names: readonly string[];
  readonly width: number;
}

interface Top {
  readonly input: Input;
  readonly options: ReadOptions;
  readonly dialect: Dialect;
  readonly first: TopRecord;
  readonly rest: readonly TopRecord[];
}

/** Returns undefined for an input without records. Throws `OptionsError` if the header is ambiguous. */
export async function readHeader(input: Input, options: ReadOptions, dialect: Dialect): Promise<Header | undefined> {
  const [first, ...rest] = await readTop(input, options, dialect, options.skip_header_row_number + 1);
  if (!first) return undefined;
  // In the wrong byte order no line break is recognised, so the input would look like a header without rows.
  if (first.text.startsWith(REVERSED_BYTE_ORDER_MARK)) {
    const message = `"${input.name}" is not in the byte order of ${options.encoding}.`;
    throw optionError("encoding", message, 'Set encoding = "UTF-16", which reads both byte orders.');
  }
  const top = { input, options, dialect, first, rest };
  const header = options.schema ? await findSchemaHeader(top) : requireOwnHeader(top);
  if (!header) return { width: first.width, firstDataLine: options.skip_header_row_number + 1 };

  const { text, line, width } = header;
  const [, ...laterFields] = text.replace(/"[^"]*"/g, "quoted").split(dialect.delimiter);
  const isSpaced = laterFields.length > 0 && laterFields.every((field) => field.startsWith(" "));
  if (isSpaced && options.field_delimiter === undefined) throw wrongDelimiter(`${dialect.delimiter} `, input);
  return { names: completeNames(header, top), width, firstDataLine: line + countLines(text) };
}

/** The first records that are not blank. */
async function readTop(input: Input, options: ReadOptions, dialect: Dialect, firstLine: number): Promise<TopRecord[]> {
  const top: TopRecord[] = [];
  const rules = csvRules({ firstLine, dialect: { ...dialect, nullText: "" } });
  for await (const { records } of readRecords(input, options, rules)) {
    for (const { text, line, fields, error } of records) {
      const all = fields.map((field) => field?.trim() ?? "");
      const names = all.slice(0, all.findLastIndex((name) => name !== "") + 1);
      // A line with stray quotes may be a header that has another delimiter.
      if (error) top.push({ text, line, names: [text], width: 1 });
      else if (all.length > 0) top.push({ text, line, names, width: all.length });
      if (top.length === RECORDS_SEARCHED) return top;
    }
  }
  return top;
}

/** A line with the schema's column names is the header, even if `csv_use_header_line` is not set. */
async function findSchemaHeader(top: Top): Promise<TopRecord | undefined> {
  const { input, options, dialect, first, rest } = top;
  const { schema, read_columns: chosen, csv_use_header_line: isAnnounced, skip_header_row_number: skipped } = options;
  if (isAnnounced === false) return undefined;
  const wanted = (schema?.columns ?? [])
    .filter((column) => !isExtraColumn(column, input) && (!chosen || indexOfName(column.name, chosen) >= 0))
    .map(({ name }) => name);
  const lacking = (names: readonly string[]): string[] => {
    const indexes = matchNames(wanted, names);
    return wanted.filter((_, index) => indexes[index] === -1);
  };
  const isHeader = ({ names }: TopRecord): boolean => wanted.length > 0 && lacking(names).length === 0;
  if (isHeader(first)) return first;

  const further = rest.find(isHeader);
  if (further && (isAnnounced || further.width > 1)) throw titleAbove(further, input);
  const other = guessDelimiter(first.text, dialect);
  const isMostly = (names: readonly string[]): boolean => lacking(names).length < wanted.length / 2;
  if (other && isMostly(first.text.split(other, MAX_FIELDS).map((name) => name.replaceAll('"', "").trim()))) {
    throw wrongDelimiter(other, input);
  }
  if (isAnnounced || isMostly(first.names)) {
    const message = `The header on line ${first.line} of "${input.name}" lacks "${lacking(first.names).join('", "')}".`;
    const advice = "Correct the schema, or skip lines with skip_header_row_number and read the columns by position.";
    throw optionError("schema", message, `It has: ${first.names.join(", ").slice(0, 500)}. ${advice}`);
  }
  // A skipped header still gives the order of the columns.
  const [lastSkipped] = skipped > 0 ? await readTop(input, options, dialect, skipped) : [];
  return lastSkipped && isHeader(lastSkipped) ? lastSkipped : undefined;
}

/** Without a schema the first record is the header, unless it looks like data or like a title. */
function requireOwnHeader({ input, options, dialect, first, rest }: Top): TopRecord {
  const other = first.width === 1 ? guessDelimiter(first.text, dialect) : undefined;
  if (other && rest.every(({ text }) => text.includes(other))) throw wrongDelimiter(other, input);
  const wider = rest.find(({ names }) => names.length > first.names.length);
  if (wider && looksLikeNames(wider) && !wider.names.includes("")) {
    const isAlone = rest.every(({ width, line }) => line < wider.line || width !== first.width);
    const isPadded = first.names.length < first.width;
    if (isAlone || isPadded) throw titleAbove(wider, input);
  }

  const isAnnounced = options.csv_use_header_line;
  if (isAnnounced ?? (options.skip_header_row_number === 0 && looksLikeNames(first))) return first;
  const message = `The column names must come from a header, but line ${first.line} of "${input.name}" may be data.`;
  const suggestion = 'Add a "schema", or set csv_use_header_line = true if the line is a header.';
  throw optionError("csv_use_header_line", message, suggestion);
}

function looksLikeNames({ names }: TopRecord): boolean {
  return !names.some((name) => NUMBER_OR_DATE.test(name));
}

/** Names the unnamed columns, such as a spreadsheet's column of row numbers. Rejects a duplicate name. */
function completeNames(header: TopRecord, { input, options: { schema } }: Top): string[] {
  const names = header.names.map((name, index) => name || `column_${index + 1}`);
  const declared = schema && namesOf(schema.columns);
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name) && (!declared || indexOfName(name, declared) >= 0)) {
      const message = `The header of "${input.name}" has the column "${name}" twice.`;
      throw optionError(input.option, message, "Rename one of the two columns.");
    }
    seen.add(name);
  }
  return names;
}

function titleAbove({ line }: TopRecord, input: Input): Error {
  const suggestion = `Set skip_header_row_number = ${line - 1} and csv_use_header_line = true.`;
  return optionError(
    "skip_header_row_number",
    `The header of "${input.name}" seems to be on line ${line}.`,
    suggestion,
  );
}

function wrongDelimiter(other: string, input: Input): Error {
  const message = `The fields of "${input.name}" seem to be separated by ${JSON.stringify(other)}.`;
  return optionError("field_delimiter", message, `Set field_delimiter = ${JSON.stringify(other)}.`);
}
