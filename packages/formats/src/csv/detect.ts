// Finds the delimiter and the header of a delimited file from its first records.
import { optionError } from "@outfall/connector-api";
import { declaredColumns } from "../core/columns.ts";
import { readRecords } from "../text/records.ts";
import { countLines, lineBreaksOf } from "../text/search.ts";
import { type Dialect, defaultDelimiter, dialectOf, USUAL_DELIMITERS } from "./dialect.ts";
import {
  findHeader,
  hasRequiredNames,
  headerNames,
  likelyHeader,
  matchScore,
  positionalNames,
  RECORDS_SEARCHED,
  type Search,
  type TopRecord,
  topRecord,
} from "./header.ts";
import { csvRules } from "./tokenizer.ts";

const CHARACTERS_SEARCHED = 1024 * 1024;
const REVERSED_BYTE_ORDER_MARK = "\ufffe";
/** Excel's way to name the delimiter. Saving the file again may pad the line. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*$/i;
const START_OF_JSON = /^\s*(\[\s*\]?\s*$|(\[\s*)?\{\s*("[^"]*"\s*:|$))/;

export interface Detected {
  readonly dialect: Dialect;
  /** Absent if the input has no header line. */
  readonly names?: string[];
  /** The number of fields in the header, or else in the first record. */
  readonly width: number;
  readonly firstDataLine: number;
}

type TopLine = TopRecord & { readonly text: string };

/** The first records, as one dialect reads them. */
interface Reading {
  readonly dialect: Dialect;
  readonly top: readonly TopLine[];
}

/** Returns undefined for an input without records. Throws `OptionsError` if the input has two sensible readings. */
export async function detectLayout(search: Search): Promise<Detected | undefined> {
  const { input, options } = search;
  const skipped = options.skip_header_row_number;
  const usual = await readTop(search, dialectOf(options), skipped + 1);
  const [firstLine] = usual.top;
  if (!firstLine) return undefined;
  // In the wrong byte order no line break is recognised, so the input would look like a header without rows.
  if (firstLine.text.startsWith(REVERSED_BYTE_ORDER_MARK)) {
    const message = `"${input.name}" is not in the byte order of ${options.encoding}.`;
    throw optionError("encoding", message, 'Set encoding = "UTF-16", which reads both byte orders.');
  }
  const takesHeader = options.file_format_type === "csv" && !declaredColumns(options);
  if (takesHeader && START_OF_JSON.test(firstLine.text)) {
    const format = firstLine.text.startsWith('{"version":1,"run":') ? "dead_letter" : "json";
    throw optionError("file_format_type", `"${input.name}" holds JSON, not CSV.`, `Set file_format_type = ${format}.`);
  }
  const separator = SEPARATOR_LINE.exec(firstLine.text)?.[1];
  const start = separator ? firstLine.nextLine : skipped + 1;
  const { dialect, top } = separator
    ? await readTop(search, dialectOf(options, options.field_delimiter ?? separator), start)
    : await chooseReading(usual, search);
  if (!top[0]) return { dialect, width: 0, firstDataLine: start };

  const [lastSkipped] = skipped > 0 ? (await readTop(search, dialect, skipped)).top : [];
  const header = findHeader(top, lastSkipped, search);
  if (!header) return { dialect, width: top[0].width, firstDataLine: start };
  const [, ...laterFields] = header.text.replace(/"[^"]*"/g, "quoted").split(dialect.delimiter);
  const isSpaced =
    options.field_delimiter === undefined &&
    laterFields.length > 0 &&
    laterFields.every((field) => field.startsWith(" "));
  return {
    dialect: isSpaced ? { ...dialect, skipsSpaces: "all" } : dialect,
    names: headerNames(header, search),
    width: header.width,
    firstDataLine: header.nextLine,
  };
}

async function readTop({ input, options }: Search, dialect: Dialect, firstLine: number): Promise<Reading> {
  const top: TopLine[] = [];
  let length = 0;
  const breaks = lineBreaksOf(options.row_delimiter);
  const rules = csvRules({ firstLine, dialect: { ...dialect, nullText: "" } });
  for await (const { records } of readRecords(input, options, rules)) {
    for (const { text, line, fields, error } of records) {
      // A line with stray quotes may be a header that has another delimiter.
      if (error || fields.length > 0)
        top.push({ ...topRecord(error ? [text] : fields, line, line + countLines(text, breaks)), text });
      length += text.length;
      if (top.length === RECORDS_SEARCHED || (top.length > 1 && length > CHARACTERS_SEARCHED)) return { dialect, top };
    }
  }
  return { dialect, top };
}

/** The usual delimiter wins whenever it gives a sensible reading. Another must be the only one that does. */
async function chooseReading(usual: Reading, search: Search): Promise<Reading> {
  const { input, options, expected } = search;
  const [first] = usual.top as [TopLine];
  if (expected && hasRequiredNames(first, expected)) return usual;
  const others: Reading[] = [];
  for (const delimiter of otherDelimiters(search)) {
    if (!usual.top.some(({ text }) => text.includes(delimiter))) continue;
    const reading = await readTop(search, dialectOf(options, delimiter), options.skip_header_row_number + 1);
    if (reading.top.length > 0) others.push(reading);
  }
  if (others.length === 0) return usual;

  const readings = [usual, ...others];
  const scores = readings.map(({ top }) =>
    Math.max(...top.map((record) => (expected ? matchScore(record, expected) : 0))),
  );
  const best = Math.max(...scores);
  const widths = declaredColumns(options) && positionalNames(input, options).map(({ length }) => length);
  const fitting = readings.filter(({ top }, index) => {
    if (best > 0) return scores[index] === best;
    if (!widths) return hasEvenColumns(top);
    const rows = top.filter(({ width }) => widths.includes(width)).length;
    return rows > (index === 0 ? 0 : top.length / 2);
  });
  const [chosen = usual, rival] = fitting;
  if (!rival || chosen === usual) return chosen;
  const choices = fitting.map(({ dialect }) => JSON.stringify(dialect.delimiter));
  const message = `The fields of "${input.name}" could be separated by ${choices.join(" or by ")}.`;
  throw optionError("field_delimiter", message, `Set field_delimiter = ${choices.join(" or ")}.`);
}

function otherDelimiters({ options }: Search): string[] {
  const { field_delimiter: given, quote_char: quote, null_format: nullText = "" } = options;
  // SeaTunnel takes the delimiter as a regular expression, so its jobs write "|" as "\|".
  const others = given === undefined ? USUAL_DELIMITERS : [given.replace(/\\([^\w\s])/g, "$1")];
  return others.filter(
    (other) => other !== (given ?? defaultDelimiter(options)) && other !== quote && !nullText.includes(other),
  );
}

/** Whether the header has several columns, and most later records have as many. */
function hasEvenColumns(top: readonly TopRecord[]): boolean {
  const header = likelyHeader(top);
  const rows = top.slice(top.indexOf(header) + 1);
  const even = rows.filter(({ width }) => width === header.width || width === header.names.length);
  return header.width > 1 && 2 * even.length >= rows.length;
}
