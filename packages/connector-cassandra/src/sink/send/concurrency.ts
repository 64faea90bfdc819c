import { isOverload } from "../../protocol/errors.ts";
import { RequestWindow } from "./request-window.ts";

/**
 * Limits the requests in flight, like TCP congestion control. An overload error halves the limit. Each full round of
 * successful requests raises the limit by one.
 */
export class Concurrency {
  /** How often the limit was halved. */
  cuts = 0;
  private readonly window: RequestWindow;

  constructor(private readonly max: number) {
    this.window = new RequestWindow(max, Number.POSITIVE_INFINITY);
  }

  /** `request` must not throw: it reports a failure through its promise. */
  run<T>(request: () => Promise<T>): Promise<T> {
    const { window } = this;
    return window.tryEnter(0) ? this.start(request) : window.enter(0).then(() => this.start(request));
  }

  /** Returns false if the request must wait, which `run` does. After true, call `succeed` or `fail` when it ends. */
  tryEnter(): boolean {
    return this.window.tryEnter(0);
  }

  readonly succeed = <T>(result: T): T => {
    const { window } = this;
    window.maxRequests = Math.min(this.max, window.maxRequests + 1 / window.maxRequests);
    window.leave(0);
    return result;
  };

  /** `cutsBefore` is the value of `cuts` when the request was sent. */
  fail(error: unknown, cutsBefore: number): void {
    // Requests sent before the last cut say nothing about the new limit, so their errors cause no further cut.
    if (isOverload(error) && cutsBefore === this.cuts) {
      this.cuts++;
      this.window.maxRequests = Math.max(1, this.window.maxRequests / 2);
    }
    this.window.leave(0);
  }

  private start<T>(request: () => Promise<T>): Promise<T> {
    const cutsBefore = this.cuts;
    return request().then(this.succeed, (error: unknown) => {
      this.fail(error, cutsBefore);
      throw error;
    });
  }
}
