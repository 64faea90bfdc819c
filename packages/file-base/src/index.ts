export { type FileSinkOptions, fileSinkOptions } from "./sink/config.ts";
export { mayBePartition } from "./sink/layout.ts";
export { fileSinkMethods } from "./sink/methods.ts";
export { type FileSourceOptions, fileSourceOptions, tablesOf } from "./source/config.ts";
export { existingFiles } from "./source/files.ts";
export { fileSourceMethods } from "./source/methods.ts";
export { isHidden } from "./storage/listing.ts";
export type { Entry, FileVersion, Storage } from "./storage/storage.ts";
