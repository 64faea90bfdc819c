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

export interface LogStyle {
  readonly verbose?: boolean;
  readonly logFormat?: "text" | "json";
}

/** A line for a log collector, without its line break. */
export function jsonLogLine(level: "debug" | "info" | "warn" | "error", message: string, more: object = {}): string {
  return escapeControls(JSON.stringify({ time: new Date().toISOString(), level, message, ...more }));
}

/** Writes one line for each message. */
export function lineLogger(write: (line: string) => void, { verbose, logFormat }: LogStyle = {}): Logger {
  const log = (level: keyof Logger, prefix: string) => (message: string) =>
    write(`${logFormat === "json" ? jsonLogLine(level, message) : prefix + escapeControls(message)}\n`);
  return { debug: verbose ? log("debug", "debug: ") : () => {}, info: log("info", ""), warn: log("warn", "warning: ") };
}
