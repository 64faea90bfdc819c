import { ConnectorError } from "@outfall/connector-api";

/** Not a bad row, which a job could put aside and go on. */
export function brokenRule(rule: string, tableId: string, finding: string): ConnectorError {
  return new ConnectorError(`The rule ${rule} is broken${tableId ? ` in ${tableId}` : ""}: ${finding}.`);
}
