// What the WebAssembly kernel and `KernelEncoder` agree on. Both compile this file, so it holds only integer constants.

/** How the kernel writes a column's cells. For `BY_HOST`, it calls `ByteCell.write`. */
export const BY_HOST = 0;
export const COPY = 1;
export const INTEGER = 2;
export const REAL = 3;
export const UUID = 4;

export const NOT_KEY = 0;
export const CLUSTERING_KEY = 1;
export const PARTITION_KEY = 2;

/** The offset of each 32-bit field in the description of a column. */
export const METHOD = 0;
/** The bytes of a parsed value. */
export const WIDTH = 4;
/** The index of the column's cell in an input row. */
export const CELL = 8;
export const ROLE = 12;
/** The bytes that the server adds to the size of a value. */
export const OVERHEAD = 16;
export const COLUMN_BYTES = 20;

/** The offset of each field in the result for a row. The token is a double, and the others have 32 bits. */
export const END = 0;
/** The sum of the cells' overheads. */
export const ADDED = 4;
export const TOKEN = 8;
export const RESULT_BYTES = 16;

/** The kernel moves eight bytes at a time, so it may read and write this far past the end of a value. */
export const SLACK_BYTES = 16;
