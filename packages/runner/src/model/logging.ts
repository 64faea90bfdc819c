import { escapeControls, type Logger } from "@outfall/connector-api";

const PREFIXES = { debug: "debug: ", info: "", warn: "warning: " } as const;

export function loggerFor(log: (level: keyof Logger, message: string) => void): Logger {
  return {
    debug: (message) => log("debug", message),
    info: (message) => log("info", message),
    warn: (message) => log("warn", message),
  };
}

/** A logger that passes each message through `rewrite` first. */
export function rewritingLogger(logger: Logger, rewrite: (message: string) => string): Logger {
  return loggerFor((level, message) => logger[level](rewrite(message)));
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
  return loggerFor((level, message) => {
    if (level === "debug" && !verbose) return;
    write(`${logFormat === "json" ? jsonLogLine(level, message) : PREFIXES[level] + escapeControls(message)}\n`);
  });
}
