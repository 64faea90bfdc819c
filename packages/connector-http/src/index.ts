export { httpFileSource } from "./file-source.ts";
export { httpSink } from "./sink.ts";
export { httpSource } from "./source.ts";
