import { adjustable, type RetryPolicy, z } from "@outfall/connector-api";
import { withSecretPart } from "@outfall/connector-api/options";

/** The end of a parameter's name that marks a credential, in any letter case. */
export const CREDENTIAL = "(?:token|secret|password|(?:api|access)[_-]?key|(?<=[?&])key|sig|signature)".replace(
  /[a-z]/g,
  (letter) => `[${letter}${letter.toUpperCase()}]`,
);
const SECRET_IN_URL = new RegExp(`(?<=//[^/@:]*:)[^/@]+(?=@)|(?<=[?&][\\w.-]*${CREDENTIAL}=)[^&#]+`);
// A server may quote a token without the word before it.
const headerValue = withSecretPart(/(?<=^\w+ )\S{8,}$/)
  .regex(/^[\t -~\x80-\xff]*$/, "a header has only Latin-1 characters, and no line break")
  .meta({ secret: true });
const milliseconds = adjustable(
  z
    .int()
    .min(1)
    .max(2 ** 31 - 1),
);

export const requestShape = {
  url: withSecretPart(SECRET_IN_URL)
    .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), {
      message: "The URL is not valid.",
      params: { suggestion: "Write it as https://HOST/PATH." },
    })
    .describe("The URL."),
  headers: z
    .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), headerValue)
    .optional()
    .describe("The request's headers. Their values are secrets."),
  authorization: headerValue.optional().describe("The Authorization header, such as Bearer and a token."),
  retry: adjustable(z.int().min(0))
    .default(11)
    .describe("How many times a request is repeated after a temporary error."),
  retry_backoff_multiplier_ms: milliseconds.default(100).describe("The first pause. Each later one is twice as long."),
  retry_backoff_max_ms: milliseconds.default(10_000).describe("The longest pause, unless Retry-After asks for more."),
  connect_timeout_ms: milliseconds.default(12_000).describe("The time limit for connecting."),
  socket_timeout_ms: milliseconds.default(60_000).describe("The longest wait for the server's next bytes."),
};

export type RequestOptions = z.output<z.ZodObject<typeof requestShape>>;

export function retryPolicy(options: RequestOptions): RetryPolicy {
  return {
    attempts: options.retry + 1,
    firstDelayMs: options.retry_backoff_multiplier_ms,
    longestDelayMs: options.retry_backoff_max_ms,
  };
}
