import { ByteWriter } from "@outfall/connector-api/bytes";
import { KERNEL_CODE } from "./kernel-code.ts";

const PAGE_BYTES = 64 * 1024;

/** The variables that `kernel/index.ts` exports and describes. */
export type Settings = Record<
  | "columns"
  | "columnCount"
  | "head"
  | "headLength"
  | "tail"
  | "tailLength"
  | "source"
  | "offsets"
  | "width"
  | "results"
  | "output"
  | "maxRowBytes",
  number
>;

/** Appends a cell with its length. Returns the bytes that the server adds, or a negative number to refuse the row. */
export type CellWriter = (out: ByteWriter, column: number, row: number) => number;

type Exports = Record<keyof Settings | "firstFreeAddress", { value: number }> & {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
  encodeRows(first: number, end: number, wantedBytes: number): number;
};

/** TypeScript declares this global only together with the browser's. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Exports };
};

/** The running WebAssembly module. Its memory holds one batch at a time. */
export class Kernel {
  /** Both are replaced when the memory grows. */
  bytes!: Buffer;
  view!: DataView;
  /** Changes with each `clear`. */
  generation = 0;
  private readonly exports: Exports;
  /** Writes into the memory. */
  private writer!: ByteWriter;
  private writeCell: CellWriter | undefined;
  private free = 0;

  constructor() {
    const module = new WebAssembly.Module(Buffer.from(KERNEL_CODE, "base64"));
    this.exports = new WebAssembly.Instance(module, { index: { writeCell: this.onCell } }).exports;
    this.grow(0);
  }

  /** Frees all that `reserve` and `add` have given out. Returns the new `generation`. */
  clear(): number {
    this.free = this.exports.firstFreeAddress.value;
    return ++this.generation;
  }

  /** Returns the address of `length` bytes. */
  reserve(length: number): number {
    const address = 8 * Math.ceil(this.free / 8);
    this.free = address + length;
    if (this.free > this.bytes.length) this.grow(Math.ceil((this.free - this.bytes.length) / PAGE_BYTES));
    return address;
  }

  /** Copies `content` into the memory, and returns its address. */
  add(content: Uint8Array): number {
    const address = this.reserve(content.length);
    this.bytes.set(content, address);
    return address;
  }

  set(settings: Settings): void {
    for (const [name, value] of Object.entries(settings)) this.exports[name as keyof Settings].value = value;
  }

  encodeRows(first: number, end: number, wantedBytes: number, writeCell: CellWriter): number {
    this.writeCell = writeCell;
    try {
      return this.exports.encodeRows(first, end, wantedBytes);
    } finally {
      this.writeCell = undefined;
    }
  }

  private readonly onCell = (column: number, row: number, at: number): number => {
    const { writer } = this;
    writer.length = at;
    const added = (this.writeCell as CellWriter)(writer, column, row);
    if (writer.view === this.view) return added;
    // The cell did not fit, so the writer has moved to memory of its own.
    this.grow(0);
    return -1;
  };

  private grow(pages: number): void {
    const { memory } = this.exports;
    memory.grow(pages);
    this.writer = new ByteWriter(memory.buffer);
    this.bytes = this.writer.buffer;
    this.view = this.writer.view;
  }
}

let shared: Kernel | string | undefined;

/** The kernel of this thread, or why there is none. Writers share it, because V8 reserves 10 GB of addresses for each. */
export function sharedKernel(): Kernel | string {
  try {
    shared ??= new Kernel();
  } catch (error) {
    // For example under `node --jitless` or `ulimit -v`.
    shared = `WebAssembly cannot start (${(error as Error).message})`;
  }
  return shared;
}
