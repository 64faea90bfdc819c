import { adjustable, defineOptions, type OptionProblem, secret, z } from "@outfall/connector-api";
import { addProblem, unusedOptions } from "@outfall/connector-api/options";
import { fileSinkOptions, fileSourceOptions, targetKindOf } from "@outfall/file-base";

const MIB = 1024 * 1024;
const BUCKET = /^(?:s3[an]?:\/\/)?([\w.-]+)\/?$/i;
const HADOOP = "org.apache.hadoop.fs.s3a";
const NEEDS_KEYS = [`${HADOOP}.SimpleAWSCredentialsProvider`, `${HADOOP}.TemporaryAWSCredentialsProvider`];
const ANONYMOUS = `${HADOOP}.AnonymousAWSCredentialsProvider`;
const USES_CHAIN = [
  "com.amazonaws.auth.DefaultAWSCredentialsProviderChain",
  "com.amazonaws.auth.InstanceProfileCredentialsProvider",
];

/** Without this, a job that asks for encryption would only get a warning, and store its data without that key. */
const encryption = z.string().optional().describe("Refused. Set the bucket's default encryption instead.");

const hadoopProperties = defineOptions({
  "fs.s3a.endpoint.region": z.string().optional().describe("The same as region."),
  "fs.s3a.path.style.access": z.boolean().optional().describe("The same as path_style."),
  "fs.s3a.connection.ssl.enabled": z.boolean().optional().describe("If false, an endpoint without a scheme uses HTTP."),
  "fs.s3a.session.token": secret().optional().describe("The same as session_token."),
  "fs.s3a.encryption.algorithm": encryption,
  "fs.s3a.server-side-encryption-algorithm": encryption,
});

const connectionShape = {
  bucket: z
    .string()
    .regex(BUCKET, "expected a bucket such as s3a://exports")
    .describe("The bucket, such as s3a://exports or exports."),
  "fs.s3a.endpoint": z
    .string()
    .regex(/^(https?:\/\/)?[^\s/@?#]+\/?$/i, "expected a host, or a URL such as http://localhost:9000")
    .optional()
    .describe("The server, such as http://localhost:9000. By default AWS_ENDPOINT_URL, or else Amazon S3."),
  region: adjustable(z.string().min(1))
    .optional()
    .describe("By default the region in the endpoint's name, the SDK's region, or us-east-1."),
  path_style: adjustable(z.boolean())
    .optional()
    .describe("Whether the bucket is in the URL's path instead of its host. By default yes, except at Amazon."),
  profile: adjustable(z.string().min(1)).optional().describe("A profile in ~/.aws. By default AWS_PROFILE."),
  access_key: adjustable(z.string()).optional().describe("By default the AWS SDK finds the credentials."),
  secret_key: secret().optional().describe("The secret that belongs to access_key."),
  access_secret: secret().optional().describe("Another name for secret_key."),
  session_token: secret().optional().describe("The token of temporary credentials."),
  anonymous: adjustable(z.boolean()).default(false).describe("Whether to send no credentials, for a public bucket."),
  "fs.s3a.aws.credentials.provider": adjustable(z.enum([...NEEDS_KEYS, ANONYMOUS, ...USES_CHAIN]))
    .optional()
    .describe("Not needed. It is accepted for SeaTunnel's jobs."),
  hadoop_s3_properties: adjustable(hadoopProperties)
    .optional()
    .describe("Hadoop's names for some of the options above. Any other key gives a warning."),
};

export const connectionOptions = defineOptions(connectionShape).superRefine(checkConnection);
export type ConnectionOptions = z.output<z.ZodObject<typeof connectionShape>>;

export const s3SourceOptions = fileSourceOptions
  .extend({
    path: fileSourceOptions.shape.path.describe("An object's key, a folder, or a glob such as /in/*.csv."),
    ...connectionShape,
  })
  .meta(fileSourceOptions.meta() ?? {})
  .superRefine(checkConnection);

const seaTunnelOnly = {
  tmp_path: adjustable(z.string()).optional().describe("Only for SeaTunnel. Outfall gives a warning."),
};

export const s3SinkOptions = fileSinkOptions
  .safeExtend({
    path: fileSinkOptions.shape.path.describe("The folder to write to. With single_file, the object's key."),
    ...connectionShape,
    part_size: adjustable(
      z
        .int()
        .min(5 * MIB)
        .max(1024 * MIB),
    )
      .default(8 * MIB)
      .describe("The bytes in each part of an upload. After 5,000 parts they grow, up to 1 GiB."),
    ...seaTunnelOnly,
  })
  .superRefine((options, context) => {
    checkConnection(options, context);
    if (targetKindOf(options) !== "standard output") return;
    addProblem(context, { path: ["path"], message: "This path means standard output.", suggestion: "Choose another." });
  });

export type S3SourceOptions = z.output<typeof s3SourceOptions>;
export type S3SinkOptions = z.output<typeof s3SinkOptions>;

export function unusedSinkOptions(options: S3SinkOptions): OptionProblem[] {
  const condition = { options: ["tmp_path" as const], isMet: false, appliesOnly: "in SeaTunnel" };
  return unusedOptions({ shape: seaTunnelOnly }, options, [condition]);
}

export function bucketOf({ bucket }: ConnectionOptions): string {
  return BUCKET.exec(bucket)?.[1] as string;
}

export function isAnonymous(options: ConnectionOptions): boolean {
  return options.anonymous || options["fs.s3a.aws.credentials.provider"] === ANONYMOUS;
}

function checkConnection(options: ConnectionOptions, context: z.RefinementCtx): void {
  const { access_key: key, secret_key: secretKey = options.access_secret, hadoop_s3_properties: hadoop = {} } = options;
  const refuse = (path: string[], message: string, suggestion: string): void =>
    addProblem(context, { path, message, suggestion });
  const hasToken = Boolean(options.session_token ?? hadoop["fs.s3a.session.token"]);
  const needsKeys =
    key || secretKey || hasToken || NEEDS_KEYS.includes(options["fs.s3a.aws.credentials.provider"] ?? "");
  if (needsKeys && !(key && secretKey))
    refuse([], 'These credentials need both "access_key" and "secret_key".', "Add what is missing.");
  if ([needsKeys, options.profile, isAnonymous(options)].filter(Boolean).length > 1)
    refuse([], 'Only one of "access_key", "profile" and anonymous access can be used.', "Keep one of them.");
  for (const name of Object.keys(hadoop).filter((name) => name.includes("encryption"))) {
    const suggestion = "Set the bucket's default encryption, and remove this option.";
    refuse(["hadoop_s3_properties", name], "Outfall cannot choose the encryption of an object.", suggestion);
  }
}
