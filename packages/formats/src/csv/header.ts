// Finds the header among the first records of a delimited file or a sheet.

import type { Table, TargetTable } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { indexOfName, looseName, matchNames } from "@outfall/connector-api/values";
import { declaredColumns, namesOf } from "../core/columns.ts";
import type { Hints, Input } from "../core/input.ts";
import type { ReadOptions } from "../core/options.ts";
import { isExtraColumn } from "../values/row-reader.ts";

const NUMBER_OR_DATE = /^[+-]?\d[\d.,:/ TZ+-]*$/;
const LONGEST_LIST_SHOWN = 500;
/** How many records are searched for a header that has a title above it. */
export const RECORDS_SEARCHED = 20;

/** One of the first records that are not blank, as a candidate for the header. */
export interface TopRecord {
  readonly line: number;
  readonly nextLine: number;
  /** The trimmed fields, without empty fields at the end. */
  readonly names: readonly string[];
  readonly width: number;
}

/** The names by which a header is recognised. */
export interface Expected {
  readonly names: readonly string[];
  /** A record that has all these names is a header. */
  readonly required: readonly string[];
}

export interface Search extends Hints {
  readonly input: Input;
  readonly options: ReadOptions;
  readonly expected?: Expected;
}

export function topRecord(fields: readonly (string | null | undefined)[], line: number, nextLine: number): TopRecord {
  const all = Array.from(fields, (field) => field?.trim() ?? "");
  return { line, nextLine, names: all.slice(0, all.findLastIndex((name) => name !== "") + 1), width: all.length };
}

/** While planning, the names come from the job or the target. A reader looks for the columns that were planned. */
export function expectedNames(input: Input, options: ReadOptions, known: Table | Hints): Expected | undefined {
  const { read_columns: chosen } = options;
  const own = (columns: TargetTable["columns"]): string[] =>
    namesOf(columns.filter((column) => !isExtraColumn(column, input)));
  const declared = declaredColumns(options)?.filter(({ name }) => !chosen || indexOfName(name, chosen) >= 0);
  const listed = declared ?? ("columns" in known ? known.columns : undefined);
  const target = "columns" in known ? undefined : known.target;
  const names = own(listed ?? target?.columns ?? []);
  const required = listed ? names : names.filter((name) => target?.required?.includes(name));
  return names.length > 0 ? { names, required } : undefined;
}

export function hasRequiredNames(record: TopRecord, { required }: Expected): boolean {
  return required.length > 0 && lacking(record, required).length === 0;
}

/** How many of the record's names are expected, if it seems to be the header. Otherwise 0. */
export function matchScore(record: TopRecord, expected: Expected): number {
  const similar = countSimilar(record, expected);
  if (hasRequiredNames(record, expected)) return Math.max(1, similar);
  return 2 * similar > record.names.length ? similar : 0;
}

/** Returns nothing if the job declares the columns and the input has no header. Throws `OptionsError` if in doubt. */
export function findHeader<R extends TopRecord>(
  top: readonly R[],
  lastSkipped: R | undefined,
  search: Search,
): R | undefined {
  const { input, options, expected } = search;
  const [first] = top as [R];
  const isDeclared = declaredColumns(options) !== undefined;
  if (isDeclared && options.csv_use_header_line === false) return undefined;

  const isHeader = (record: R): boolean =>
    expected !== undefined && (isDeclared ? hasRequiredNames(record, expected) : matchScore(record, expected) > 0);
  const named = options.csv_use_header_line === false ? undefined : top.find(isHeader);
  if (named === first) return first;
  if (named && (options.csv_use_header_line || named.width > 1 || !isDeclared) && hasOnlyTitleAbove(named, top))
    return skipTo(named, search);
  if (named && (options.csv_use_header_line || named.width > 1)) throw titleAbove(named, input);
  // A skipped header still gives the order of the columns.
  const skippedHeader = lastSkipped && isHeader(lastSkipped) && !options.csv_use_header_line ? lastSkipped : undefined;
  if (!isDeclared) return skippedHeader ?? requireOwnHeader(top, search);

  const missing = lacking(first, expected?.names ?? []);
  const found = (expected?.names.length ?? 0) - missing.length;
  const isData = found === 0 || (found <= missing.length && (skippedHeader || !looksLikeNames(first)));
  if (!options.csv_use_header_line && isData) return skippedHeader;
  const message = `The header on line ${first.line} of "${input.name}" lacks "${missing.join('", "')}".`;
  const [option, noun] = options.schema ? ["schema", "the schema"] : ["column_names", '"column_names"'];
  const advice = `Correct ${noun}, or skip lines with skip_header_row_number and read the columns by position. If the line is data, set csv_use_header_line = false.`;
  throw optionError(option, message, `It has: ${shortList(first.names)}. ${advice}`);
}

/** With no names to look for: the first record, or a wider one below a title that is set off by a blank line or padded. */
export function likelyHeader<R extends TopRecord>(top: readonly R[]): R {
  const wider = widerHeader(top);
  const above = wider && top[top.indexOf(wider) - 1];
  // "name," above "a,b" may as well be a header that leaves its last column unnamed.
  const isPaddedTitle = above?.names.length === 1 && above.width > 2;
  return above && (above.nextLine < wider.line || isPaddedTitle) && hasOnlyTitleAbove(wider, top)
    ? wider
    : (top[0] as R);
}

/** The column names. Unnamed columns, such as a spreadsheet's row numbers, get a name. A duplicate is refused. */
export function headerNames(header: TopRecord, { input, options }: Search): string[] {
  const names = completeNames(header);
  const declared = declaredColumns(options);
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name) && (!declared || indexOfName(name, namesOf(declared)) >= 0)) {
      const message = `The header of "${input.name}" has the column "${name}" twice.`;
      throw optionError(input.option, message, "Rename one of the two columns.");
    }
    seen.add(name);
  }
  return names;
}

/** For each of the table's columns, its index in a record of an input without a header, and the number of fields. */
export function positionalLayout(
  table: Table,
  firstWidth: number | undefined,
  { input, options }: Search,
): { cellIndexes: number[]; width: number } {
  const layouts = positionalNames(input, options, table);
  const names = layouts.find(({ length }) => length === firstWidth) ?? (layouts.at(-1) as string[]);
  return { cellIndexes: table.columns.map(({ name }) => names.indexOf(name)), width: names.length };
}

/** The records may repeat the extra columns, either at their position in the schema or after the schema's columns. */
export function positionalNames(input: Input, options: ReadOptions, table?: Table): string[][] {
  const declared = declaredColumns(options) ?? table?.columns ?? [];
  const all = namesOf(declared);
  const withExtras = [...all, ...input.extraColumns.filter((name) => indexOfName(name, all) < 0)];
  return [all, withExtras, namesOf(declared.filter((column) => !isExtraColumn(column, input)))];
}

function requireOwnHeader<R extends TopRecord>(top: readonly R[], search: Search): R {
  const { input, options, expected, target } = search;
  const header = likelyHeader(top);
  const wider = widerHeader(top);
  if (wider && wider !== header) throw titleAbove(wider, input);
  const isUnrelated = target && expected && countSimilar(header, expected) === 0;
  if (options.csv_use_header_line ?? (options.skip_header_row_number === 0 && looksLikeNames(header) && !isUnrelated)) {
    return header === top[0] ? header : skipTo(header, search);
  }
  const message = `The column names must come from a header, but line ${header.line} of "${input.name}" may be data.`;
  const other = "set column_names = [a, b, c]";
  const suggestion = target
    ? `The target's columns are: ${shortList(namesOf(target.columns))}. If the file has that order, set csv_use_header_line = false. For another order, ${other}. If the line is a header, set csv_use_header_line = true and rename its columns.`
    : `Add a "schema", or ${other}. If the line is a header, set csv_use_header_line = true.`;
  throw optionError("csv_use_header_line", message, suggestion);
}

/** A later record that has more names than the first, and that the rest of the input agrees with. */
function widerHeader<R extends TopRecord>([first, ...rest]: readonly R[]): R | undefined {
  const wider = first && rest.find(({ names }) => names.length > first.names.length);
  if (!wider || !looksLikeNames(wider)) return undefined;
  // Only the empty columns to the left of a table may lack a name.
  const starts = rest.filter(({ line }) => line >= wider.line).map(({ names }) => names.findIndex(Boolean));
  if (wider.names.includes("", Math.min(...starts.filter((start) => start >= 0)))) return undefined;
  const isAlone = rest.every(({ width, line }) => line < wider.line || width !== first.width);
  return isAlone || first.names.length < first.width ? wider : undefined;
}

/** A record that could be a row must never be skipped as a title. */
function hasOnlyTitleAbove(header: TopRecord, top: readonly TopRecord[]): boolean {
  const above = top.slice(0, top.indexOf(header));
  const isSetOff = (above.at(-1)?.nextLine ?? 0) < header.line;
  return above.every(
    (record) =>
      record.width !== header.width ||
      (looksLikeNames(record) && (isSetOff || record.names.length < header.names.length)),
  );
}

function skipTo<R extends TopRecord>(header: R, { input, note }: Search): R {
  note?.(`The header of "${input.name}" is on line ${header.line}. The lines above it are skipped.`);
  return header;
}

function completeNames({ names }: TopRecord): string[] {
  return names.map((name, index) => name || `column_${index + 1}`);
}

function lacking(record: TopRecord, wanted: readonly string[]): string[] {
  const indexes = matchNames(wanted, completeNames(record));
  return wanted.filter((_, index) => indexes[index] === -1);
}

function countSimilar(record: TopRecord, expected: Expected): number {
  const wanted = new Set(expected.names.map(looseName));
  return record.names.filter((name) => name !== "" && wanted.has(looseName(name))).length;
}

function looksLikeNames({ names }: TopRecord): boolean {
  return !names.some((name) => NUMBER_OR_DATE.test(name));
}

function shortList(names: readonly string[]): string {
  return names.join(", ").slice(0, LONGEST_LIST_SHOWN);
}

function titleAbove({ line }: TopRecord, input: Input): Error {
  const suggestion = `Set skip_header_row_number = ${line - 1} and csv_use_header_line = true.`;
  return optionError(
    "skip_header_row_number",
    `The header of "${input.name}" seems to be on line ${line}.`,
    suggestion,
  );
}
