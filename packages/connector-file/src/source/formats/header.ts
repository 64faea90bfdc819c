import { type Column, matchNames } from "@outfall/connector-api";
import { type Dialect, optionError } from "../../shared/config.ts";
import type { TableOptions } from "../config.ts";
import type { InputFile } from "../files.ts";
import { readRecords } from "../records.ts";
import { isInPath } from "../rows.ts";
import { otherDelimiter, splitFields } from "./fields.ts";

/** How far down a header is looked for, to tell the user of the lines above it. */
const RECORDS_LOOKED_AT = 20;
const NUMBER_OR_DATE = /^[+-]?\d[\d.,:/ TZ+-]*$/;

interface TopRecord {
  readonly text: string;
  readonly line: number;
  /** Trimmed, and without the empty ones at the end. */
  readonly names: readonly string[];
  readonly width: number;
}

/** What the top of a file says about its records. */
export interface Header {
  /** The name of each field, if the file has them. */
  readonly names?: readonly string[];
  /** The number of fields in the header, or else in the first record. */
  readonly width: number;
  readonly firstDataLine: number;
}

/** Returns nothing for a file without records. Throws `OptionsError` rather than guess. */
export async function readHeader(
  file: InputFile,
  options: TableOptions,
  dialect: Dialect,
): Promise<Header | undefined> {
  const { schema, csv_use_header_line: isAnnounced, skip_header_row_number: skipped } = options;
  const top = await readTop(file, options, dialect, skipped + 1);
  const [first] = top;
  if (!first) return undefined;
  const asHeader = ({ text, line, names, width }: TopRecord): Header => {
    const lineCount = text.split(/\r\n?|\n/).length;
    return { names: completeNames(names, file, options), width, firstDataLine: line + lineCount };
  };
  if (!schema) {
    checkUndeclaredHeader(top, file, options, dialect);
    return asHeader(first);
  }

  const withoutNames = { width: first.width, firstDataLine: skipped + 1 };
  if (isAnnounced === false) return withoutNames;
  const wanted = schema.columns.filter((column) => !isInPath(column, file) && isRead(column, options));
  const found = top.find((record) => hasAll(record, wanted));
  if (found === first) return asHeader(first);
  if (found && (isAnnounced || found.width > 1)) throw titleAbove(found, file);
  if (isAnnounced) throw missingColumns(first, wanted, file, dialect);

  // A header that is skipped still says in which order the columns come.
  const lastSkipped = skipped > 0 ? (await readTop(file, options, dialect, skipped))[0] : undefined;
  return lastSkipped && hasAll(lastSkipped, wanted) ? asHeader(lastSkipped) : withoutNames;
}

async function readTop(
  file: InputFile,
  options: TableOptions,
  dialect: Dialect,
  firstLine: number,
): Promise<TopRecord[]> {
  const top: TopRecord[] = [];
  for await (const chunk of readRecords(file, options, { firstLine, dialect })) {
    const records = splitFields(chunk, { ...dialect, nullText: "" });
    // A line that is no record may be one that has another delimiter.
    const broken = chunk.broken.map(({ text = "", number }) => ({ text, line: number, names: [text], width: 1 }));
    const whole = records.slice(0, 10 * RECORDS_LOOKED_AT).map((fields, index) => {
      const names = fields.map((field) => field?.trim() ?? "");
      const named = names.slice(0, names.findLastIndex((name) => name !== "") + 1);
      return {
        text: chunk.texts[index] as string,
        line: chunk.lines[index] as number,
        names: named,
        width: names.length,
      };
    });
    top.push(...[...broken.slice(0, 1), ...whole].filter(({ width }) => width > 0).sort((a, b) => a.line - b.line));
    if (top.length >= RECORDS_LOOKED_AT) break;
  }
  return top.slice(0, RECORDS_LOOKED_AT);
}

function isRead({ name }: Column, { read_columns: wanted }: TableOptions): boolean {
  return !wanted || matchNames([name], wanted)[0] !== -1;
}

function hasAll({ names }: TopRecord, columns: readonly Column[]): boolean {
  const wanted = columns.map((column) => column.name);
  return wanted.length > 0 && !matchNames(wanted, names).includes(-1);
}

function checkUndeclaredHeader(
  top: readonly TopRecord[],
  file: InputFile,
  options: TableOptions,
  dialect: Dialect,
): void {
  const [first, ...rest] = top as [TopRecord, ...TopRecord[]];
  const isAnnounced = options.csv_use_header_line;
  const looksLikeNames = ({ names }: TopRecord): boolean => !names.some((name) => NUMBER_OR_DATE.test(name));

  const wider = rest.find(({ names }) => names.length > first.names.length);
  const isTitle =
    wider &&
    looksLikeNames(wider) &&
    !wider.names.includes("") &&
    (first.names.length === 1 || rest.every(({ width, line }) => line < wider.line || width !== first.width));
  const other = first.width === 1 ? otherDelimiter(first.text, dialect) : undefined;
  // Under a header with another delimiter, a decimal comma makes a row look wider.
  const isOtherUsed = other !== undefined && rest.every(({ text }) => text.includes(JSON.parse(other)));
  if (isOtherUsed && options.field_delimiter === undefined) throw wrongDelimiter(other, file);
  if (isTitle && (first.width > 1 || wider === rest[0] || rest.at(-1)?.width === wider.width))
    throw titleAbove(wider, file);
  if (isOtherUsed && rest.every(({ width }) => width === 1)) throw wrongDelimiter(other, file);

  if (isAnnounced === false || (!isAnnounced && (options.skip_header_row_number > 0 || !looksLikeNames(first)))) {
    const message = `Without a schema the columns come from a header, and line ${first.line} of "${file.path}" may be none.`;
    throw optionError(
      "csv_use_header_line",
      message,
      'Add a "schema", or set "csv_use_header_line" to true if it is one.',
    );
  }
}

/** A spreadsheet leaves a column of row numbers without a name. */
function completeNames(written: readonly string[], file: InputFile, { schema }: TableOptions): string[] {
  const names = written.map((name, index) => name || `column_${index + 1}`);
  const seen = new Set<string>();
  const twice = names.find(
    (name) =>
      seen.size === seen.add(name).size &&
      (!schema ||
        matchNames(
          [name],
          schema.columns.map((c) => c.name),
        )[0] !== -1),
  );
  if (twice === undefined) return names;
  throw optionError("path", `The header of "${file.path}" has the column "${twice}" twice.`, "Rename one of them.");
}

function titleAbove({ line }: TopRecord, file: InputFile): Error {
  const suggestion = `Set skip_header_row_number = ${line - 1} and csv_use_header_line = true.`;
  return optionError("skip_header_row_number", `The header of "${file.path}" seems to be on line ${line}.`, suggestion);
}

function wrongDelimiter(other: string, file: InputFile): Error {
  const message = `The fields of "${file.path}" seem to be separated by ${other}.`;
  return optionError("field_delimiter", message, `Set field_delimiter = ${other}.`);
}

function missingColumns(header: TopRecord, wanted: readonly Column[], file: InputFile, dialect: Dialect): Error {
  const other = header.width === 1 ? otherDelimiter(header.text, dialect) : undefined;
  if (other) return wrongDelimiter(other, file);
  const missing = wanted.filter((column) => !hasAll(header, [column])).map(({ name }) => `"${name}"`);
  const message = `The header on line ${header.line} of "${file.path}" lacks ${missing.join(", ")}.`;
  const advice = 'Correct the schema, or set "skip_header_row_number" if the header is further down.';
  return optionError("schema", message, `It has: ${header.names.join(", ").slice(0, 500)}. ${advice}`);
}
