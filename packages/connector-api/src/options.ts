// Helpers for options that need more than `defineOptions`.

export { addProblem, formatPath, howToSet, nestProblem } from "./errors/option-problem.ts";
export { describeOptions, type OptionSchema, withPlaceholders, withSecretPart } from "./options/define.ts";
export { fieldLiterals, literalOption, readLiteral } from "./options/literal.ts";
export { misspeltColumn, renameAdvice } from "./options/misspelt-column.ts";
export { brokenRules } from "./options/normalize.ts";
export { type ParsedOptions, parseOptions } from "./options/parse.ts";
export { partialTableOption, typeOption } from "./options/table-schema.ts";
export { timeZoneOption } from "./options/time-zone.ts";
export { type OptionCondition, unusedOptions } from "./options/unused.ts";
export { closestMatch, isTypo, suggestChoice } from "./text/suggest.ts";
