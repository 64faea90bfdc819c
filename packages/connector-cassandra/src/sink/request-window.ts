/** Bounds requests by count and by bytes. */
export class RequestWindow {
  private requests = 0;
  private bytes = 0;
  private readonly waiting: { bytes: number; admit: () => void }[] = [];

  /**
   * A change of `maxRequests` counts from the next `enter` or `leave`. Those that wait go on when there are `burst` free
   * places, so that they can share one write to the socket.
   */
  constructor(
    public maxRequests: number,
    private readonly maxBytes: number,
    private readonly burst = 1,
  ) {}

  /** Resolves, in the order of the calls, when there is room for the request. `leave` must follow. */
  enter(bytes: number): Promise<void> {
    return new Promise((admit) => {
      this.waiting.push({ bytes, admit });
      this.admitWaiting();
    });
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
