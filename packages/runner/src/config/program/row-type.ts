import type { tableOption, z } from "@outfall/connector-api";

/** `defaultValue` is left alone, because its type is recursive and already read-only. */
export type DeepReadonly<T> = unknown extends T
  ? T
  : { readonly [Key in keyof T]: Key extends "defaultValue" ? T[Key] : DeepReadonly<T[Key]> };

/** A table's schema as a job writes it, such as `{ fields: { id: "bigint" } }`. */
export type Schema = DeepReadonly<z.input<typeof tableOption>>;

export type AnyRow = Record<string, unknown>;

/**
 * The type of a row object that has this schema. For `{ fields: { id: "bigint" } }` it is `{ id: bigint | null }`.
 * A schema in a variable needs `as const`.
 */
export type RowOf<Declared> = Declared extends { readonly fields: infer Fields extends object }
  ? ObjectOf<Fields>
  : Declared extends { readonly columns: readonly (infer Column extends { readonly name: string })[] }
    ? { [One in Column as One["name"]]: ColumnValue<One> }
    : AnyRow;

type ObjectOf<Fields> = { -readonly [Name in keyof Fields]: ValueOf<Fields[Name]> | null };

type ColumnValue<Column> = Column extends { readonly type: infer Type }
  ? ValueOf<Type> | (Column extends { readonly nullable: false } ? never : null)
  : unknown;

type ValueOf<Type> = Type extends string ? Named<Lowercase<Type>> : Type extends object ? ObjectOf<Type> : unknown;

/** A type that is not listed here, such as a nested row written as text, is `unknown`. */
type Named<Type> = Type extends keyof Scalars
  ? Scalars[Type]
  : Type extends ` ${infer Rest}`
    ? Named<Rest>
    : Type extends `decimal${string}`
      ? string
      : Type extends `array<${infer Element}>`
        ? (Named<Element> | null)[]
        : Type extends `map<${infer Key extends keyof Scalars},${infer Value}>`
          ? Map<Scalars[Key], Named<Value> | null>
          : unknown;

interface Scalars {
  string: string;
  boolean: boolean;
  tinyint: number;
  smallint: number;
  int: number;
  bigint: bigint;
  float: number;
  double: number;
  bytes: Uint8Array;
  date: string;
  time: string;
  timestamp: string;
}
