import { isValueError } from "@outfall/connector-api";

export interface BadRow {
  readonly column?: string;
  readonly reason: string;
}

export const UNPAIRED_UPDATE: BadRow = {
  reason: "no UPDATE_AFTER follows this UPDATE_BEFORE, so the sink cannot tell whether the key changed",
};

/** Rethrows any error that is not a `ValueError`. */
export function badRow(error: unknown, column?: string): BadRow {
  if (!isValueError(error)) throw error;
  return { column, reason: error.message };
}
