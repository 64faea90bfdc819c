export { findColumn, holdsKind, namesOf, textColumns } from "./core/columns.ts";
export type { Input, InputPosition, InputReader } from "./core/input.ts";
export { isOrdered, optionError, readShape, writeShape } from "./core/options.ts";
export { encodeCells, type OutputColumn, type OutputFormat, rejectionOf, type Serializer } from "./core/output.ts";
export { loadInputFormat, loadOutputFormat } from "./load-format.ts";
export { isSeekable, isUnchangedUpTo } from "./text/text-window.ts";
export { compilePattern, loadPatterns, PATTERN_OPTIONS } from "./values/date-pattern.ts";
