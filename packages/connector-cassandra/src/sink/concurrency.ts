import { isOverload } from "../connection/failures.ts";
import { RequestWindow } from "./request-window.ts";

/** Limits the requests on the wire as TCP does: half as many after a sign of overload, and one more for each round. */
export class Concurrency {
  private readonly window: RequestWindow;
  private cuts = 0;

  constructor(private readonly most: number) {
    this.window = new RequestWindow(most, Number.POSITIVE_INFINITY);
  }

  async run<T>(request: () => Promise<T>): Promise<T> {
    const { window } = this;
    await window.enter(0);
    const cutsBefore = this.cuts;
    try {
      const result = await request();
      window.maxRequests = Math.min(this.most, window.maxRequests + 1 / window.maxRequests);
      return result;
    } catch (error) {
      // The requests that were already on their way at a cut say nothing about the new limit.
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
