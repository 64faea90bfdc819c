import type { Column, DataType, Value } from "@outfall/connector-api";
import { dateFromParts, formatDecimal, joinTimestamp, timeFromParts } from "@outfall/connector-api/values";
import type { FakeTableOptions } from "./config.ts";
import type { Random } from "./random.ts";

export type Draw<T = Value> = (random: Random) => T;

const DEFAULT_DECIMAL = { precision: 38, scale: 18 };
const DAYS_IN_EVERY_MONTH = 28;
const FLOAT16_MAX = 65_504;

/** Compiles the generator of one column. `length` and `scale` do not apply to nested types. */
export function compileDraw(column: Omit<Column, "name">, options: FakeTableOptions, year: number): Draw {
  const { type } = column;
  const inner = (innerType: DataType): Draw => compileDraw({ type: innerType }, options, year);
  const dimension = column.scale ?? options["vector.dimension"];
  switch (type.kind) {
    case "null":
      return () => null;
    case "boolean":
      return (random) => random.int(0, 1) === 1;
    case "string": {
      const length = column.length || options["string.length"];
      return templateOr(options["string.template"], (random) => random.letters(length));
    }
    case "bytes":
      return (random) => Buffer.from(random.letters(options["bytes.length"]));
    case "tinyint":
    case "smallint":
    case "int":
      return intBetween(options[`${type.kind}.min`], options[`${type.kind}.max`], options[`${type.kind}.template`]);
    case "bigint": {
      const { "bigint.min": min, "bigint.max": max } = options;
      return templateOr(options["bigint.template"], (random) => random.bigint(min, max));
    }
    case "float":
      return templateOr(options["float.template"], floatBetween(options["float.min"], options["float.max"]));
    case "double": {
      const { "double.min": min, "double.max": max } = options;
      return templateOr(options["double.template"], (random) => random.double(min, max));
    }
    case "decimal": {
      const { precision, scale } = { ...DEFAULT_DECIMAL, ...type };
      const max = 10n ** BigInt(precision) - 1n;
      return (random) => formatDecimal({ unscaled: random.bigint(0n, max), scale });
    }
    case "date":
      return compileDate(options, year);
    case "time":
      return compileTime(options);
    case "timestamp": {
      const date = compileDate(options, year);
      const time = compileTime(options);
      return (random) => joinTimestamp(date(random), time(random));
    }
    case "array":
      return repeat(options["array.size"], inner(type.element));
    case "map":
      return compileMap(options["map.size"], inner(type.key), inner(type.value));
    case "row": {
      const fields = type.fields.map((field) => inner(field.type));
      return (random) => fields.map((draw) => draw(random));
    }
    case "float_vector":
    case "bfloat16_vector":
      return repeat(dimension, vectorElement(options));
    case "float16_vector":
      return repeat(dimension, vectorElement(options, FLOAT16_MAX));
    case "sparse_float_vector":
      return compileMap(dimension, intBetween(0, 2 ** 31 - 1), vectorElement(options));
    case "binary_vector": {
      const bytes = repeat(Math.ceil((column.scale ?? options["binary.vector.dimension"]) / 8), intBetween(0, 255));
      return (random) => Uint8Array.from(bytes(random));
    }
  }
}

function templateOr<T>(template: readonly T[] | undefined, fallback: Draw<T>): Draw<T> {
  return template?.length ? (random) => random.pick(template) : fallback;
}

function intBetween(min: number, max: number, template?: readonly number[]): Draw<number> {
  return templateOr(template, (random) => random.int(min, max));
}

function floatBetween(min: number, max: number): Draw<number> {
  return (random) => Math.fround(random.double(min, max));
}

function vectorElement(options: FakeTableOptions, limit = Number.POSITIVE_INFINITY): Draw<number> {
  const clamp = (bound: number): number => Math.max(-limit, Math.min(limit, bound));
  return floatBetween(clamp(options["vector.float.min"]), clamp(options["vector.float.max"]));
}

function repeat<T>(length: number, draw: Draw<T>): Draw<T[]> {
  return (random) => Array.from({ length }, () => draw(random));
}

function compileMap(size: number, key: Draw, value: Draw): Draw {
  const entries = repeat(size, (random): [Value, Value] => [key(random), value(random)]);
  return (random) => new Map(entries(random));
}

function compileDate(options: FakeTableOptions, defaultYear: number): Draw<number> {
  const drawYear = templateOr(options["date.year.template"], () => defaultYear);
  const drawMonth = intBetween(1, 12, options["date.month.template"]);
  const drawDay = intBetween(1, DAYS_IN_EVERY_MONTH, options["date.day.template"]);
  return (random) => {
    const year = drawYear(random);
    const month = drawMonth(random);
    const nextMonth = dateFromParts({ year: month === 12 ? year + 1 : year, month: (month % 12) + 1, day: 1 });
    // In a shorter month, day 31 from a template becomes the month's last day.
    return Math.min(dateFromParts({ year, month, day: 1 }) + drawDay(random) - 1, nextMonth - 1);
  };
}

function compileTime(options: FakeTableOptions): Draw<number> {
  const hour = intBetween(0, 23, options["time.hour.template"]);
  const minute = intBetween(0, 59, options["time.minute.template"]);
  const second = intBetween(0, 59, options["time.second.template"]);
  return (random) => timeFromParts({ hour: hour(random), minute: minute(random), second: second(random), nano: 0 });
}
