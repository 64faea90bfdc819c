import { ByteWriter } from "@outfall/connector-api/bytes";

// V8 counts new buffers towards a full garbage collection, so the memory of acknowledged requests is used again.
// The pool never has more buffers of one size than were in flight at once.

const SMALLEST_BITS = 10;
const LARGEST_BITS = 17;

/** By the base 2 logarithm of their capacity. */
const free = Array.from({ length: LARGEST_BITS + 1 }, (): ByteWriter[] => []);

function bitsFor(bytes: number): number {
  return Math.max(SMALLEST_BITS, 32 - Math.clz32(bytes - 1));
}

/** An empty writer with room for this many bytes. */
export function borrowFrame(bytes: number): ByteWriter {
  const bits = bitsFor(bytes);
  return free[bits]?.pop() ?? new ByteWriter(bits > LARGEST_BITS ? bytes : 1 << bits);
}

/** Call this only when no attempt can still send the frame. */
export function returnFrame(frame: ByteWriter): void {
  frame.length = 0;
  free[bitsFor(frame.buffer.length)]?.push(frame);
}
