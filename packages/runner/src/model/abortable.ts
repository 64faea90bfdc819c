import { setMaxListeners } from "node:events";

/** Stops waiting when the signal aborts, and throws its reason. The work itself continues. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    if (signal.aborted) onAbort();
    signal.addEventListener("abort", onAbort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
  });
}

/** Stops waiting after `limitMs`, and throws the error from `timeoutError`. The work itself continues. */
export function withTimeLimit<T>(work: Promise<T>, limitMs: number, timeoutError: () => Error): Promise<T> {
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(timeoutError()), limitMs);
  return abortable(work, overdue.signal).finally(() => clearTimeout(timer));
}

/** An `AbortController` for many tasks, without Node's warning about too many listeners. */
export function sharedController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** A signal for work that nothing may interrupt. */
export function neverAborted(): AbortSignal {
  return sharedController().signal;
}
