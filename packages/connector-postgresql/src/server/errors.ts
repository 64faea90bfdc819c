import type { OptionPath } from "@outfall/connector-api";
import { ConnectorError, messageOf, type OptionsError, optionError } from "@outfall/connector-api";
import pg from "pg";

// The codes are listed in the appendix "PostgreSQL Error Codes" of PostgreSQL's manual.
export const UNIQUE_VIOLATION = "23505";
export const UNDEFINED_COLUMN = "42703";
export const LOCK_NOT_AVAILABLE = "55P03";
export const UNDEFINED_OBJECT = "42704";
export const INSUFFICIENT_PRIVILEGE = "42501";

/** A lost connection, a server that stops or starts, too many connections, a conflict, or a slot that is in use. */
const TRANSIENT = /^(08|57P0[1-35]|53300|40|55P03|55006|25P03)/;
/** A wrong value, a broken constraint, a value too large for an index, or an exception from a trigger. */
const CAUSED_BY_ROW = /^(22|23|44|54000|P0001)/;
/** Wrong syntax, an unknown name, a missing privilege, or a wrong constant. */
const CAUSED_BY_STATEMENT = /^(42|3F|0A|22)/;
const LOST_CONNECTION =
  /^(ECONN|EPIPE|ETIMEDOUT|EHOST|ENET|EAI_AGAIN)|^Connection terminated|not queryable|timeout expired/;

/** A longer detail usually repeats the whole row. */
const LONGEST_DETAIL = 200;

/** The server's own error behind a failure, if there is one. */
export function serverErrorOf(error: unknown): pg.DatabaseError | undefined {
  const cause = error instanceof Error ? error.cause : undefined;
  return cause instanceof pg.DatabaseError ? cause : undefined;
}

export function codeOf(error: unknown): string {
  return serverErrorOf(error)?.code ?? "";
}

export function isCausedByRow(error: unknown): boolean {
  return CAUSED_BY_ROW.test(codeOf(error));
}

export function isCausedByStatement(error: unknown): boolean {
  return CAUSED_BY_STATEMENT.test(codeOf(error));
}

/** The server's message and detail, as a lower-case clause. */
export function reasonOf({ message, detail }: pg.DatabaseError): string {
  return detail && detail.length <= LONGEST_DETAIL ? `${message} (${detail.replace(/\.$/, "")})` : message;
}

/** With `row_security = off`, the server refuses a statement that a policy would filter. */
export function isFilteredByPolicy(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.routine === "check_enable_rls";
}

export function rowSecurityProblem(path: OptionPath, subject: string, advice: string): OptionsError {
  const message = `Row-level security may hide rows of ${subject} from this user.`;
  return optionError(path, message, `Use a role with BYPASSRLS. Or, ${advice}.`);
}

/** `activity` starts the message, such as "Connecting to db:5432". */
export function explain(cause: unknown, activity: string, rowSecurityAdvice?: string): ConnectorError {
  if (cause instanceof pg.DatabaseError) {
    const hint = isFilteredByPolicy(cause) ? `Use a role with BYPASSRLS. Or, ${rowSecurityAdvice}.` : cause.hint;
    const message = `${activity} failed: ${reasonOf(cause)}.${hint ? ` ${hint}` : ""}`;
    return new ConnectorError(message, { cause, transient: TRANSIENT.test(cause.code ?? "") });
  }
  const { code = "" } = cause as NodeJS.ErrnoException;
  const transient = LOST_CONNECTION.test(code) || LOST_CONNECTION.test(messageOf(cause));
  return new ConnectorError(`${activity} failed: ${(messageOf(cause) || code).replace(/\.$/, "")}.`, {
    cause,
    transient,
  });
}

/** For `catch`: turns the server's refusal of the user's SQL into a problem of the option that holds it. */
export function blame(path: readonly (string | number)[]): (error: unknown) => never {
  return (error) => {
    const refusal = serverErrorOf(error);
    if (!refusal || !isCausedByStatement(error)) throw error;
    const message = `PostgreSQL refuses the statement: ${reasonOf(refusal)}.`;
    const hint = isFilteredByPolicy(refusal) ? /Use a role .*/.exec(messageOf(error))?.[0] : refusal.hint;
    throw optionError(path, message, hint ?? "Correct it.");
  };
}
