import { unescape as decodePercent } from "node:querystring";

// Directory names as Hive has them: `column=value`, with unsafe characters as %XX.

const NULL_NAME = "__HIVE_DEFAULT_PARTITION__";
/** All that is special in a path on any system, and a start that would hide the directory or lead out of it. */
const UNSAFE = /[\p{Cc}"#%'*/:<=>?[\\\]^{|}]|^[._]|[. ]$/gu;

export function escapeName(text: string | null): string {
  if (text === null) return NULL_NAME;
  return text.replace(UNSAFE, (unsafe) => Buffer.from(unsafe).toString("hex").toUpperCase().replace(/../g, "%$&"));
}

/** The values that the directories of a relative path give. */
export function partitionOf(relativePath: string): Map<string, string | null> {
  const pairs = relativePath
    .split("/")
    .slice(0, -1)
    .map((directory) => /^([^=]+)=(.*)$/s.exec(directory))
    .filter((match) => match !== null);
  return new Map(
    pairs.map(([, key = "", value = ""]) => [decodePercent(key), value === NULL_NAME ? null : decodePercent(value)]),
  );
}
