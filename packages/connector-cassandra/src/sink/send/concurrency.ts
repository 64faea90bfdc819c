import { isOverload } from "../../protocol/errors.ts";
import { RequestWindow } from "./request-window.ts";

/**
 * Limits the requests in flight, like TCP congestion control. An overload error halves the limit. Each full round of
 * successful requests raises the limit by one.
 */
export class Concurrency {
  private readonly window: RequestWindow;
  private cuts = 0;

  constructor(private readonly max: number) {
    this.window = new RequestWindow(max, Number.POSITIVE_INFINITY);
  }

  async run<T>(request: () => Promise<T>): Promise<T> {
    const { window } = this;
    await window.enter(0);
    const cutsBefore = this.cuts;
    try {
      const result = await request();
      window.maxRequests = Math.min(this.max, window.maxRequests + 1 / window.maxRequests);
      return result;
    } catch (error) {
      // Requests sent before the last cut say nothing about the new limit, so their errors cause no further cut.
      if (isOverload(error) && cutsBefore === this.cuts) {
        this.cuts++;
        window.maxRequests = Math.max(1, window.maxRequests / 2);
      }
      throw error;
    } finally {
      window.leave(0);
    }
  }
}
