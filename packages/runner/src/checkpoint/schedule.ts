import type { Env } from "../config/env.ts";

/** Decides when the next checkpoint is due: one interval after the last one ended, or at once on request. */
export class Schedule {
  private requests: (() => void)[] = [];
  private wake: (() => void) | undefined;
  private lastEarlyAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly env: Env) {}

  /** Resolves when a checkpoint that began after this call is complete. */
  request(): Promise<void> {
    return new Promise((resolve) => {
      this.requests.push(resolve);
      this.wake?.();
    });
  }

  /**
   * Requests a checkpoint to make staged rows visible. At most once per interval, as a checkpoint may start new files.
   */
  requestEarly(): void {
    const { intervalMs, isFixed } = this.env.checkpoint;
    if (isFixed || performance.now() - this.lastEarlyAt < intervalMs) return;
    this.lastEarlyAt = performance.now();
    void this.request();
  }

  /** Resolves with the function to call when the checkpoint is complete. */
  async due(): Promise<() => void> {
    if (this.requests.length === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, this.env.checkpoint.intervalMs);
        // A batch job with only this timer left is stuck. With `unref`, Node emits "beforeExit" and the CLI reports it.
        if (!this.env.streaming) timer.unref();
      });
      clearTimeout(timer);
    }
    const served = this.requests.splice(0);
    return () => {
      for (const resolve of served) resolve();
    };
  }
}
