import type { DataType } from "@outfall/connector-api";

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** An expression as it is written. An operator is a call whose name is the operator, such as "+" or "NOT IN". */
export type Node = { readonly at: Position } & (
  | { readonly kind: "null" }
  | { readonly kind: "string" | "number" | "boolean" | "bytes"; readonly text: string }
  | { readonly kind: "column"; readonly path: readonly string[] }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Node[]; readonly isGrouped?: boolean }
  | { readonly kind: "cast"; readonly operand: Node; readonly type: DataType; readonly isTry?: boolean }
  | {
      readonly kind: "case";
      readonly operand?: Node;
      readonly branches: readonly { readonly when: Node; readonly result: Node }[];
      readonly otherwise?: Node;
    }
);

export type SelectItem =
  | { readonly kind: "all" }
  /** Without an alias, `name` is the column's name or the text of the expression. */
  | { readonly kind: "one"; readonly node: Node; readonly name: string; readonly hasAlias: boolean };

export interface Query {
  readonly items: readonly SelectItem[];
  readonly where?: Node;
}

/** A mistake in the query. The message and the suggestion are sentences. */
export class QueryError extends Error {
  constructor(
    readonly at: Position,
    message: string,
    readonly suggestion: string,
  ) {
    super(message);
  }
}
