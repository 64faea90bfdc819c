import { unescape as decodePercent } from "node:querystring";

// Hive-style partition directories are named `column=value`. Unsafe characters are escaped as %XX.

const NULL_NAME = "__HIVE_DEFAULT_PARTITION__";
/** Characters that are special in a path on some system. A leading "." or "_" would hide a directory, or make "..". */
const UNSAFE = /[\p{Cc}"#%'*/:<=>?[\\\]^{|}]|^[._]|[. ]$/gu;

export function escapeName(text: string | null): string {
  if (text === null) return NULL_NAME;
  return text.replace(UNSAFE, (unsafe) => Buffer.from(unsafe).toString("hex").toUpperCase().replace(/../g, "%$&"));
}

/** The partition values in a path. For example, `day=5/a.csv` gives day = "5". */
export function partitionOf(path: string): Map<string, string | null> {
  const pairs = path
    .split("/")
    .slice(0, -1)
    .map((directory) => /^([^=]+)=(.*)$/s.exec(directory))
    .filter((match) => match !== null);
  return new Map(
    pairs.map(([, key = "", value = ""]) => [decodePercent(key), value === NULL_NAME ? null : decodePercent(value)]),
  );
}
