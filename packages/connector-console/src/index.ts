export type { ConsoleOptions } from "./config.ts";
export { consoleSink } from "./factory.ts";
