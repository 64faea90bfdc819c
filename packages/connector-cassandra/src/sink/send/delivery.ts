import type { Rejection } from "@outfall/connector-api";
import { isInvalid } from "../../protocol/errors.ts";
import { advanceWriteTimes, partOfFrame } from "../../protocol/frames.ts";
import type { Routing } from "../../protocol/transport.ts";
import type { RowEncoder, TracedRow } from "../encode/encoder.ts";
import { reasonOfRefusal } from "./refusal.ts";
import type { Sender } from "./sender.ts";

type Reject = (rejection: Rejection) => void;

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
export function deliver(request: BatchRequest, sender: Sender, reject: Reject, spentAttempts = 0): Promise<void> {
  const { frame, routing } = request;
  return sender.write(frame, routing, (failure) => recover(failure, request, sender, reject, spentAttempts));
}

async function recover(
  failure: unknown,
  request: BatchRequest,
  sender: Sender,
  reject: Reject,
  spentAttempts: number,
): Promise<void> {
  const { frame, rows, routing, encoder } = request;
  let spent = spentAttempts;
  const attempt = (earlierAttempts: number): Promise<void> => {
    if (encoder.hasTimePerAttempt) advanceWriteTimes(frame, rows);
    spent = earlierAttempts;
    return sender.write(frame, routing);
  };
  try {
    await sender.retrier.retryFailed(failure, attempt, spent);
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
