import { optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import type { Session } from "./session.ts";

/** Cassandra keeps the write with the latest time. So rows from a wrong clock lose to older writes, or outlive newer ones. */
export async function requireSynchronisedClock({ client }: Session, limitSeconds: number): Promise<void> {
  const sentAt = Date.now();
  const serverNow = (await client.execute("SELECT now() AS now FROM system.local")).first().now.getDate().getTime();
  const aheadMs = serverNow < sentAt ? sentAt - serverNow : Math.min(0, Date.now() - serverNow);
  const seconds = Math.round(Math.abs(aheadMs) / 1000);
  if (seconds <= limitSeconds) return;
  throw optionError(
    "max_clock_skew_seconds",
    `This machine's clock is ${seconds} s ${aheadMs > 0 ? "ahead of" : "behind"} the server's, so the wrong write to a row could win.`,
    `Synchronise the clocks. If it is the server's clock that is wrong, ${howToSet("sink", "max_clock_skew_seconds", String(2 * seconds))}.`,
  );
}
