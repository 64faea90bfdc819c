import { changeSource } from "./cdc/factory.ts";
import { cdcCommandLine, sinkCommandLine, sourceCommandLine } from "./command-line.ts";
import { tableSink } from "./sink/factory.ts";
import { tableSource } from "./source/factory.ts";

export type { CdcOptions } from "./cdc/config.ts";
export type { JdbcSinkOptions } from "./sink/config.ts";
export type { JdbcSourceOptions } from "./source/config.ts";

export const jdbcSource: typeof tableSource = { ...tableSource, commandLine: sourceCommandLine };
export const postgresCdcSource: typeof changeSource = { ...changeSource, commandLine: cdcCommandLine };
export const jdbcSink: typeof tableSink = { ...tableSink, commandLine: sinkCommandLine };
