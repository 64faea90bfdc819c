import { escapeControls, type Logger } from "@outfall/connector-api";

/** A logger that passes each message through `rewrite` first. */
export function rewritingLogger(logger: Logger, rewrite: (message: string) => string): Logger {
  return {
    debug: (message) => logger.debug(rewrite(message)),
    info: (message) => logger.info(rewrite(message)),
    warn: (message) => logger.warn(rewrite(message)),
  };
}

export function labelledLogger(logger: Logger, label: string): Logger {
  return rewritingLogger(logger, (message) => `${label}: ${message}`);
}

/** Writes one line for each message. */
export function lineLogger(write: (line: string) => void, verbose = false): Logger {
  const log = (prefix: string) => (message: string) => write(`${prefix}${escapeControls(message)}\n`);
  return { debug: verbose ? log("debug: ") : () => {}, info: log(""), warn: log("warning: ") };
}
