import { isValueError } from "@outfall/connector-api";

export interface BadRow {
  readonly column?: string;
  readonly reason: string;
}

export const UNPAIRED_UPDATE: BadRow = {
  reason: "its UPDATE_AFTER does not follow it, so it is unknown whether the key changed",
};

/** Rethrows any error that is not a `ValueError`. */
export function badRow(error: unknown, column?: string): BadRow {
  if (!isValueError(error)) throw error;
  return { column, reason: error.message };
}
