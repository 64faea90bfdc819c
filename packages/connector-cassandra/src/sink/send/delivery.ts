import type { Rejection } from "@outfall/connector-api";
import { isInvalid } from "../../protocol/errors.ts";
import { advanceWriteTimes, partOfFrame } from "../../protocol/frames.ts";
import type { Routing } from "../../protocol/transport.ts";
import type { RowEncoder, TracedRow } from "../encode/encoder.ts";
import { reasonOfRefusal } from "./refusal.ts";
import type { Sender } from "./sender.ts";

export interface BatchRequest {
  readonly frame: Buffer;
  readonly rows: readonly TracedRow[];
  readonly routing: Routing;
  readonly encoder: RowEncoder;
}

/**
 * Sends a request, with retries, until each row is acknowledged or rejected. If the server finds the request invalid,
 * each half is sent separately until the bad rows are isolated. Throws if the cause is not a row's values.
 */
export async function deliver(
  request: BatchRequest,
  sender: Sender,
  reject: (rejection: Rejection) => void,
  spentAttempts = 0,
): Promise<void> {
  const { frame, rows, routing, encoder } = request;
  let spent = spentAttempts;
  try {
    await sender.retrier.run((earlierAttempts) => {
      if (encoder.hasTimePerAttempt && earlierAttempts > spent) advanceWriteTimes(frame, rows);
      spent = earlierAttempts;
      return sender.write(frame, routing);
    }, spent);
  } catch (error) {
    const { timing } = encoder.target;
    if (rows.length === 1) return reject({ ...(rows[0] as TracedRow), reason: reasonOfRefusal(error, timing) });
    if (!isInvalid((error as Error).cause)) throw error;
    const deliverPart = (earlier: TracedRow[], part: TracedRow[]): Promise<void> => {
      const partFrame = partOfFrame(frame, earlier, part, sender.settings);
      return deliver({ ...request, rows: part, frame: partFrame }, sender, reject, spent);
    };
    const firstHalf = rows.slice(0, rows.length >> 1);
    await deliverPart([], firstHalf);
    await deliverPart(firstHalf, rows.slice(firstHalf.length));
  }
}
