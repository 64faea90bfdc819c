export { fileSink } from "./sink/factory.ts";
export { fileSource } from "./source/factory.ts";
