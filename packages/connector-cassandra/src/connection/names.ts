import { indexOfName } from "@outfall/connector-api";

/** Any name, as a CQL identifier that means exactly that name. */
export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** The name that an identifier in CQL text stands for. */
export function unquoteName(identifier: string): string {
  return identifier.startsWith('"') ? identifier.slice(1, -1).replaceAll('""', '"') : identifier.toLowerCase();
}

/**
 * The existing name that a job's option means: the one spelled exactly so, or else the only one that differs just in
 * letter case. A name in double quotes is read as CQL reads it.
 */
export function matchName(written: string, names: readonly string[]): string | undefined {
  if (names.includes(written)) return written;
  if (/^".+"$/s.test(written)) return names.find((name) => name === unquoteName(written));
  return names[indexOfName(written, names)];
}
