// Reads the cells of an .xlsx sheet as a stream. The Excel libraries turn each number into a double, which changes a
// long id, and some drop error cells or cut the milliseconds of a time. So the XML is read here.
import { optionError } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";
import type { ArchiveEntry, Input, ReadOptions } from "@outfall/formats/tabular";
import { isDateFormat } from "hucre";
import { SaxesParser } from "saxes";
import { type Cell, dateCell, durationCell, numberCell } from "./cells.ts";

/** All texts of a workbook are in one part, which must be held in memory. */
const MAX_TEXT_BYTES = 512 * 1024 * 1024;
/** A number stands for a format such as 00000, and gives its digits. */
type Style = "number" | "date" | "duration" | number;

/** The built-in format [h]:mm:ss. */
const ELAPSED_HOURS_FORMAT = "46";
const MAX_COLUMNS = 16_384;

export interface SheetRow {
  readonly number: number;
  /** An empty cell is a hole. */
  readonly cells: readonly (Cell | undefined)[];
}

type Attributes = Readonly<Record<string, string | undefined>>;

interface XmlHandlers {
  open?(tag: string, attributes: Attributes): void;
  /** `text` is what the element holds, if it has no child. */
  close?(tag: string, text: string): void;
}

export interface SheetPart {
  readonly name: string;
  readonly part: ArchiveEntry;
}

interface Workbook {
  /** The sheet that the job names, or else all visible sheets. */
  readonly sheets: readonly SheetPart[];
  readonly texts: readonly string[];
  /** By style number: how the style shows a number. "date" includes a time of day. */
  readonly styles: readonly Style[];
  readonly isFrom1904: boolean;
}

export async function openWorkbook(
  entries: readonly ArchiveEntry[],
  input: Input,
  options: ReadOptions,
): Promise<Workbook> {
  const part = (name: string): ArchiveEntry | undefined =>
    entries.find((entry) => entry.name.toLowerCase() === name.toLowerCase());
  const index = await elementsOf(part("xl/workbook.xml"));
  const links = await elementsOf(part("xl/_rels/workbook.xml.rels"));
  const linked = (isWanted: (link: Attributes) => boolean): ArchiveEntry | undefined => {
    const path = links.find(([, link]) => isWanted(link))?.[1].Target;
    return path === undefined ? undefined : part(path.startsWith("/") ? path.slice(1) : `xl/${path}`);
  };

  const sheets = index.flatMap(([tag, attributes]) => (tag === "sheet" ? [attributes] : []));
  const names = sheets.map(({ name = "" }) => name);
  const { sheet_name: wanted } = options;
  const chosen = sheets.filter(({ state = "visible" }, at) =>
    wanted === undefined ? state === "visible" : at === indexOfName(wanted, names),
  );
  if (chosen.length === 0 && wanted !== undefined)
    throw optionError("sheet_name", `"${input.name}" has no sheet "${wanted}".`, suggestChoice(wanted, names));
  const parts = chosen.flatMap((attributes): SheetPart[] => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
    const entry = linked((link) => id !== undefined && link.Id === id);
    return entry ? [{ name: attributes.name ?? "", part: entry }] : [];
  });
  if (parts.length === 0) throw new Error("it has no sheet");

  return {
    sheets: parts,
    texts: await readTexts(linked(({ Type }) => Boolean(Type?.endsWith("/sharedStrings")))),
    styles: await readStyles(linked(({ Type }) => Boolean(Type?.endsWith("/styles")))),
    isFrom1904: index.some(([tag, { date1904 }]) => tag === "workbookPr" && (date1904 === "1" || date1904 === "true")),
  };
}

/** Yields the rows that have a value, in groups. */
export async function* readSheet(workbook: Workbook, { part }: SheetPart): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  let row = { number: 0, cells: [] as Cell[] };
  let cell = { column: -1, attributes: {} as Attributes, value: "", hasFormula: false, isInline: false };
  const inline = richText();
  const parsing = parseXml(part, {
    open(tag, attributes) {
      inline.open(tag);
      if (tag === "row") [row, cell.column] = [{ number: Number(attributes.r ?? row.number + 1), cells: [] }, -1];
      if (tag === "c")
        cell = {
          column: columnOf(attributes.r) ?? cell.column + 1,
          attributes,
          value: "",
          hasFormula: false,
          isInline: false,
        };
    },
    close(tag, text) {
      inline.close(tag, text);
      if (tag === "v") cell.value = text;
      else if (tag === "is") cell = { ...cell, value: inline.take(), isInline: true };
      else if (tag === "f") cell.hasFormula = true;
      else if (tag === "row" && row.cells.some((one) => one !== "")) rows.push(row);
      else if (tag === "c") {
        const value = toCell(cell, workbook);
        // Excel never writes inline text, so an empty one is deliberate. Its own empty text looks like a blank cell.
        if (value !== "" || cell.isInline) row.cells[cell.column] = value;
      }
    },
  });
  for await (const _ of parsing) if (rows.length > 0) yield rows.splice(0);
}

function toCell(
  {
    attributes: { t: type = "n", s: style = "0" },
    value,
    hasFormula,
  }: { attributes: Attributes; value: string; hasFormula: boolean },
  workbook: Workbook,
): Cell {
  if (value === "")
    return hasFormula && type !== "str" ? { kind: "error", text: "a formula that was never calculated" } : "";
  switch (type) {
    case "s":
      return workbook.texts[Number(value)] ?? { kind: "error", text: "a text that the workbook lacks" };
    case "b":
      return { kind: "boolean", text: String(value === "1" || value === "true") };
    case "e":
      return { kind: "error", text: value };
    case "d":
      return { kind: /^\d\d:/.test(value) ? "time" : "timestamp", text: value };
    case "n": {
      const shown = workbook.styles[Number(style)];
      if (shown === "duration") return durationCell(Number(value));
      if (shown === "date") return dateCell(Number(value), workbook.isFrom1904);
      // Postcodes and ids get their leading zeros from the format.
      const isPadded = typeof shown === "number" && value.length < shown && /^\d+$/.test(value);
      return isPadded ? value.padStart(shown, "0") : numberCell(value);
    }
    default:
      return unescapeText(value);
  }
}

/** For a reference such as "AB12". */
export function columnOf(reference: string | undefined): number | undefined {
  if (reference === undefined) return undefined;
  const number = [...reference.replace(/\d+$/, "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  if (number < 1 || number > MAX_COLUMNS) throw new Error("a cell's address is not valid");
  return number - 1;
}

/** Excel writes a character that XML cannot hold as _x000D_. */
function unescapeText(text: string): string {
  return text.replace(/_x([0-9a-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Joins the runs of a formatted text, and leaves out the phonetic guides of Japanese. */
function richText(): Required<Pick<XmlHandlers, "close">> & { open(tag: string): void; take(): string } {
  let [joined, isPhonetic] = ["", false];
  return {
    open(tag) {
      isPhonetic ||= tag === "rPh";
    },
    close(tag, text) {
      if (tag === "t" && !isPhonetic) joined += text;
      isPhonetic &&= tag !== "rPh";
    },
    take() {
      const text = joined;
      joined = "";
      return text;
    },
  };
}

async function readTexts(part: ArchiveEntry | undefined): Promise<string[]> {
  const texts: string[] = [];
  const text = richText();
  await parseWhole(part, {
    open: text.open,
    close: (tag, content) => (tag === "si" ? texts.push(unescapeText(text.take())) : text.close(tag, content)),
  });
  return texts;
}

async function readStyles(part: ArchiveEntry | undefined): Promise<Style[]> {
  const elements = await elementsOf(part);
  const after = (start: string, tag: string): Attributes[] => {
    const rest = elements.slice(elements.findIndex(([other]) => other === start) + 1);
    const end = rest.findIndex(([other]) => ![tag, "alignment", "protection"].includes(other));
    return rest
      .slice(0, end < 0 ? undefined : end)
      .flatMap(([other, attributes]) => (other === tag ? [attributes] : []));
  };
  const codes = new Map(after("numFmts", "numFmt").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  // A built-in format has only a number.
  return after("cellXfs", "xf").map(({ numFmtId = "0" }) => {
    const code = codes.get(numFmtId);
    if (code && /^0+$/.test(code)) return code.length;
    if (code === undefined ? numFmtId === ELAPSED_HOURS_FORMAT : /\[(h+|m+|s+)\]/i.test(code)) return "duration";
    return (code === undefined ? isDateFormat(numFmtId) : !/^\d+$/.test(code) && isDateFormat(code))
      ? "date"
      : "number";
  });
}

async function elementsOf(part: ArchiveEntry | undefined): Promise<[tag: string, Attributes][]> {
  const elements: [string, Attributes][] = [];
  await parseWhole(part, { open: (tag, attributes) => elements.push([tag, attributes]) });
  return elements;
}

async function parseWhole(part: ArchiveEntry | undefined, handlers: XmlHandlers): Promise<void> {
  if (part && part.bytes > MAX_TEXT_BYTES)
    throw new Error(`its part "${part.name}" is larger than 512 MiB. Save the sheet as CSV`);
  for await (const _ of part ? parseXml(part, handlers) : []);
}

/** Yields after each chunk. Tags lose their namespace prefix. */
async function* parseXml(part: ArchiveEntry, { open, close }: XmlHandlers): AsyncGenerator<void> {
  const parser = new SaxesParser({ xmlns: false, position: false });
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let text = "";
  const append = (more: string): void => {
    text += more;
  };
  parser.on("text", append);
  parser.on("cdata", append);
  parser.on("opentag", ({ name, attributes }) => {
    text = "";
    open?.(local(name), attributes as Attributes);
  });
  parser.on("closetag", ({ name }) => close?.(local(name), text));
  for await (const chunk of part.read()) {
    parser.write(decoder.decode(chunk, { stream: true }));
    yield;
  }
  parser.close();
}
