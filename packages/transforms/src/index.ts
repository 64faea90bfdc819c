export { copyTransform } from "./copy.ts";
export { fieldMapperTransform } from "./field-mapper.ts";
export { filterTransform } from "./filter.ts";
export { filterRowKindTransform } from "./filter-row-kind.ts";
export { jsonPathTransform } from "./json-path.ts";
export { replaceTransform } from "./replace.ts";
export { rowKindExtractorTransform } from "./row-kind-extractor.ts";
export { type ScriptContext, scriptTransform } from "./script.ts";
export { splitTransform } from "./split.ts";
