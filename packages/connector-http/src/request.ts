// `fetch` is not used: its connect timeout is fixed, and it keeps headers such as X-Api-Key in a redirect to another host.

import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { ConnectorError, messageOf } from "@outfall/connector-api";
import { CREDENTIAL, type RequestOptions } from "./config.ts";

const MAX_REDIRECTS = 10;
const TEMPORARY = /^(ECONN(RESET|REFUSED)|EPIPE|ETIMEDOUT|EAI_AGAIN|E(HOST|NET)UNREACH)$/;
const SHOWN_CHARACTERS = 200;

export interface Request {
  readonly url: URL;
  readonly method?: "GET" | "POST";
  /** In lower case. They hold no secret, and the job's headers take precedence. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly signal: AbortSignal;
}

export interface Response {
  /** After any redirects. */
  readonly url: URL;
  readonly message: IncomingMessage;
}

/** A response that is no success. */
export class StatusError extends ConnectorError {
  constructor(
    readonly status: number,
    /** The status and the start of the body. */
    readonly answer: string,
    { url, message }: Response,
  ) {
    super(`${shown(url)} answered ${answer}`, {
      // These two say that the server has not worked on the request.
      retryAfterMs: status === 429 || status === 503 ? delayOf(message.headers["retry-after"]) : undefined,
      transient: [408, 429, 500, 502, 503, 504].includes(status),
    });
  }
}

/** A query or a user name may be a secret. */
export function shown({ origin, pathname }: URL): string {
  return origin + pathname;
}

/** Resolves when a successful response begins. The job's headers go only to the origin of its `url`. */
export async function send(request: Request, options: RequestOptions): Promise<Response> {
  const { origin: home, username, password } = new URL(options.url);
  const login = username && `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}`;
  const own = {
    ...(login && { authorization: login }),
    ...options.headers,
    ...(options.authorization && { authorization: options.authorization }),
  };
  for (let url = request.url, redirects = 0; ; redirects++) {
    const headers = { "user-agent": "outfall", ...request.headers, ...(url.origin === home && own) };
    const message = await sendOnce({ ...request, url, headers }, options);
    const {
      statusCode: status = 0,
      headers: { location = "" },
    } = message;
    if (status >= 200 && status < 300) return { url, message };
    if (![301, 302, 303, 307, 308].includes(status) || !URL.canParse(location, url.href) || location === "")
      throw new StatusError(status, await answerOf({ url, message }, options, request.body), { url, message });
    message.destroy();
    const next = new URL(location, url);
    const obstacle =
      redirects < MAX_REDIRECTS ? obstacleTo(next, status, { ...request, url }) : "there are too many redirects";
    if (obstacle)
      throw new ConnectorError(`${shown(url)} redirects to ${shown(next)}, but ${obstacle}. Correct the URL.`);
    url = next;
  }
}

/** Why the request must not go on to `next`. A link counts as a 307 redirect. */
export function obstacleTo(
  next: URL,
  status: number,
  { url, method }: Pick<Request, "url" | "method">,
): string | undefined {
  if (next.protocol !== "https:" && next.protocol !== url.protocol) return "that is not HTTPS";
  if (method !== "POST") return undefined;
  if (status < 307) return `a ${status} redirect drops the body`;
  return next.origin === url.origin ? undefined : "a body is not sent to another server";
}

async function sendOnce(
  { url, method, headers, body, signal }: Request,
  options: RequestOptions,
): Promise<IncomingMessage> {
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, { method, headers, signal });
  let isConnected = false;
  const limit = (ms: number): NodeJS.Timeout => setTimeout(() => request.destroy(timedOut(ms)), ms);
  let timer = limit(options.connect_timeout_ms);
  const connected = (): void => {
    isConnected = true;
    clearTimeout(timer);
    timer = limit(options.socket_timeout_ms);
  };
  request.once("socket", (socket) => (socket.connecting ? socket.once("connect", connected) : connected()));
  // Once the response has begun, its reader gets the error.
  request.on("error", () => {});
  try {
    return (await once(request.end(body), "response"))[0];
  } catch (cause) {
    signal.throwIfAborted();
    throw failure(url, cause, isConnected);
  } finally {
    clearTimeout(timer);
  }
}

/** The body as it was sent. The time limit does not run while the caller is busy. */
export async function* rawBody(
  { url, message }: Response,
  { socket_timeout_ms: ms }: RequestOptions,
): AsyncGenerator<Buffer> {
  const limit = (): NodeJS.Timeout => setTimeout(() => message.destroy(timedOut(ms)), ms);
  let timer = limit();
  try {
    for await (const chunk of message) {
      clearTimeout(timer);
      yield chunk;
      timer = limit();
    }
  } catch (cause) {
    throw failure(url, cause, true);
  } finally {
    clearTimeout(timer);
  }
}

/** Undoes the response's Content-Encoding. */
export function decoded(chunks: AsyncIterable<Buffer>, { url, message }: Response): AsyncIterable<Buffer> {
  const encoding = message.headers["content-encoding"]?.toLowerCase() ?? "identity";
  // The pipeline hands any error to its last stream, whose iterator throws it.
  if (encoding === "gzip") return pipeline(chunks, createGunzip(), () => {});
  if (encoding === "identity") return chunks;
  message.destroy();
  throw new ConnectorError(`${shown(url)} has the Content-Encoding ${encoding}, and only gzip can be read.`);
}

async function answerOf(response: Response, options: RequestOptions, body = ""): Promise<string> {
  const { statusCode, statusMessage } = response.message;
  let text = "";
  try {
    for await (const chunk of decoded(rawBody(response, options), response)) {
      text += chunk;
      if (text.length > SHOWN_CHARACTERS) break;
    }
  } catch (error) {
    // The status decides what happens next, even if its explanation is lost.
    text ||= messageOf(error);
  }
  // A server may quote the request.
  for (const [name, value] of [...response.url.searchParams, ...new URLSearchParams(body)])
    if (value && new RegExp(`${CREDENTIAL}$`).test(`?${name}`))
      text = text.replaceAll(value, "******").replaceAll(encodeURIComponent(value), "******");
  const start = text.replace(/\s+/g, " ").trim().slice(0, SHOWN_CHARACTERS);
  return `${statusCode} ${statusMessage}${start && `: ${start}`}`;
}

function timedOut(ms: number): Error {
  return Object.assign(new Error(`no answer within ${ms / 1000} s`), { code: "ETIMEDOUT" });
}

function failure(url: URL, cause: unknown, wasConnected: boolean): ConnectorError {
  const { code = "" } = cause as NodeJS.ErrnoException;
  const transient = TEMPORARY.test(code);
  const retryAfterMs = transient && !wasConnected ? 0 : undefined;
  return new ConnectorError(`The request to ${shown(url)} failed: ${messageOf(cause) || code}.`, {
    transient,
    retryAfterMs,
    cause,
  });
}

/** Retry-After is a number of seconds, or a date. */
function delayOf(header = ""): number {
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Math.max(0, ms || 0);
}
