import { ConnectorError } from "@outfall/connector-api";

/** A broken rule is not reported as a bad row, because a job can be configured to skip bad rows. */
export function brokenRule(rule: string, tableId: string, finding: string): ConnectorError {
  return new ConnectorError(`The rule ${rule} is broken${tableId ? ` in ${tableId}` : ""}: ${finding}.`);
}
