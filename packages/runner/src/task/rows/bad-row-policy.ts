import { ConnectorError } from "@outfall/connector-api";
import type { Env } from "../../config/env.ts";

/** What to do with a bad row. `count` is shared memory, so all threads count towards one limit. */
export type BadRowPolicy =
  | { readonly action: "fail" | "report" }
  | { readonly action: "put-aside"; readonly path: string; readonly maxRows: number; readonly count: BigInt64Array };

export function badRowPolicy({ deadLetter }: Env, rejectedSoFar: number): BadRowPolicy {
  if (!deadLetter) return { action: "fail" };
  const count = new BigInt64Array(new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT));
  return { action: "put-aside", ...deadLetter, count: count.fill(BigInt(rejectedSoFar)) };
}

/** Throws an error with the message if the job tolerates no more bad rows. */
export function admitBadRow(policy: BadRowPolicy, message: string): void {
  if (policy.action === "fail") {
    throw new ConnectorError(
      `${message} Correct it, or save bad rows to a file and continue: use --bad-rows FILE, or dead_letter.path in the job file.`,
    );
  }
  if (policy.action === "put-aside" && Atomics.add(policy.count, 0, 1n) >= policy.maxRows) {
    const { maxRows, path } = policy;
    throw new ConnectorError(
      `${message} That is more than dead_letter.max_rows (${maxRows}); the others are in ${path}. In a one-line command, --max-bad-rows sets the limit.`,
    );
  }
}
