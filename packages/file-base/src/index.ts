export { formatOptionsFor, sinkCommandLine, sourceCommandLine } from "./command-line.ts";
export { inputPlaces, outputPlaces } from "./places.ts";
export { fileSinkOptions, targetKindOf } from "./sink/config.ts";
export { fileSinkMethods } from "./sink/methods.ts";
export { type FileSourceOptions, fileSourceOptions } from "./source/config.ts";
export { fileSourceMethods } from "./source/methods.ts";
export { isHidden } from "./storage/listing.ts";
export { STANDARD_STREAM } from "./storage/path-option.ts";
export type {
  Entry,
  FileVersion,
  SourceStorage,
  StagedOutput,
  Storage,
  StorageFactory,
  Upload,
  Uploads,
} from "./storage/storage.ts";
