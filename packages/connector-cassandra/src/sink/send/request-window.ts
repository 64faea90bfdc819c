/** A semaphore that limits the number of requests and their total bytes. */
export class RequestWindow {
  private requests = 0;
  private bytes = 0;
  private readonly waiting: { bytes: number; admit: () => void }[] = [];

  /**
   * A change of `maxRequests` takes effect at the next `enter` or `leave`. Waiting requests are admitted once `burst`
   * slots are free, so that they can share one socket write.
   */
  constructor(
    public maxRequests: number,
    private readonly maxBytes: number,
    private readonly burst = 1,
  ) {}

  /** Resolves when there is room for the request, first come first served. The caller must call `leave` later. */
  enter(bytes: number): Promise<void> {
    return new Promise((admit) => {
      this.waiting.push({ bytes, admit });
      this.admitWaiting();
    });
  }

  /** Like `enter`, if the request need not wait. Otherwise it returns false, and takes no room. */
  tryEnter(bytes: number): boolean {
    if (this.waiting.length > 0 || !this.hasRoomFor(bytes)) return false;
    this.requests++;
    this.bytes += bytes;
    return true;
  }

  leave(bytes: number): void {
    this.requests--;
    this.bytes -= bytes;
    if (this.requests === 0 || this.requests + this.burst <= this.maxRequests) this.admitWaiting();
  }

  private admitWaiting(): void {
    for (let next = this.waiting[0]; next && this.hasRoomFor(next.bytes); next = this.waiting[0]) {
      this.waiting.shift();
      this.requests++;
      this.bytes += next.bytes;
      next.admit();
    }
  }

  private hasRoomFor(bytes: number): boolean {
    return this.requests === 0 || (this.requests + 1 <= this.maxRequests && this.bytes + bytes <= this.maxBytes);
  }
}
