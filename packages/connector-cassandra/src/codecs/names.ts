import { indexOfName } from "@outfall/connector-api/values";

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function qualifyName(keyspace: string, name: string): string {
  return `${quoteName(keyspace)}.${quoteName(name)}`;
}

/** CQL folds an unquoted identifier to lower case, and keeps a quoted one as written. */
export function unquoteName(identifier: string): string {
  return identifier.startsWith('"') ? identifier.slice(1, -1).replaceAll('""', '"') : identifier.toLowerCase();
}

/**
 * Finds the name that an option refers to: an exact match, or else the only name that differs just in letter case. A
 * name in double quotes is matched as a quoted CQL identifier.
 */
export function matchName(written: string, names: readonly string[]): string | undefined {
  if (names.includes(written)) return written;
  if (/^".+"$/s.test(written)) return names.find((name) => name === unquoteName(written));
  return names[indexOfName(written, names)];
}
