import type { Rejection } from "@outfall/connector-api";
import type { Routing } from "../connection/driver-internals.ts";
import { describeFailure, isInvalid } from "../connection/failures.ts";
import { advanceWriteTimes, type BatchSettings, partOfFrame } from "./batch-frame.ts";
import type { EncodedRow } from "./encoder.ts";
import type { Sender } from "./sender.ts";

export interface Request {
  readonly frame: Buffer;
  readonly rows: readonly EncodedRow[];
  readonly routing: Routing;
  readonly hasTimePerAttempt: boolean;
}

export interface DeliveryTools {
  readonly sender: Sender;
  readonly settings: BatchSettings;
  reject(rejection: Rejection): void;
}

/** Resolves when each row is acknowledged or rejected. A refused request is halved until the rows to blame are alone. */
export async function deliver(request: Request, tools: DeliveryTools, spentAttempts = 0): Promise<void> {
  const { frame, rows, routing, hasTimePerAttempt } = request;
  const { sender, settings } = tools;
  let spent = spentAttempts;
  try {
    await sender.retrier.run((earlierAttempts) => {
      if (hasTimePerAttempt && earlierAttempts > spent) advanceWriteTimes(frame, rows);
      spent = earlierAttempts;
      return sender.write(frame, routing);
    }, spent);
  } catch (error) {
    const reason = reasonOfRefusal(error);
    if (rows.length === 1) return tools.reject({ ...(rows[0] as EncodedRow), reason });
    const first = rows.slice(0, rows.length >> 1);
    const second = rows.slice(first.length);
    await deliver({ ...request, rows: first, frame: partOfFrame(frame, [], first, settings) }, tools, spent);
    await deliver({ ...request, rows: second, frame: partOfFrame(frame, first, second, settings) }, tools, spent);
  }
}

/** Takes what a `Retrier` threw, and throws it again unless the server refused what was in the request. */
export function reasonOfRefusal(error: unknown): string {
  const { cause } = error as Error;
  if (!isInvalid(cause)) throw error;
  return `the server refuses it (${describeFailure(cause)})`;
}
