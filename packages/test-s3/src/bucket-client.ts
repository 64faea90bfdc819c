// Lets a test fill a bucket and look into it, without the connector's code.
import { ListMultipartUploadsCommand, paginateListObjectsV2, S3 } from "@aws-sdk/client-s3";

export const CREDENTIALS = { accessKeyId: "test-access-key", secretAccessKey: "test-s3cret-key" };

export interface BucketClient {
  readonly sdk: S3;
  ensureBucket(): Promise<void>;
  put(key: string, content: string | Uint8Array): Promise<void>;
  get(key: string): Promise<Buffer>;
  keys(prefix: string): Promise<string[]>;
  /** The contents of the objects below a folder whose names do not start with "_", in the order of their keys. */
  contents(folder: string): Promise<Buffer[]>;
  /** The first 1,000 uploads that are neither complete nor aborted. */
  openUploads(prefix: string): Promise<{ Key?: string; UploadId?: string }[]>;
}

export function bucketClient(endpoint: string, Bucket: string): BucketClient {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const sdk = new S3({
    endpoint,
    region: "us-east-1",
    credentials: { ...CREDENTIALS },
    forcePathStyle: true,
    responseChecksumValidation: "WHEN_REQUIRED",
  });

  async function get(Key: string): Promise<Buffer> {
    return Buffer.from((await (await sdk.getObject({ Bucket, Key })).Body?.transformToByteArray()) ?? []);
  }

  async function keys(Prefix: string): Promise<string[]> {
    const found: string[] = [];
    for await (const { Contents = [] } of paginateListObjectsV2({ client: sdk }, { Bucket, Prefix }))
      found.push(...Contents.map(({ Key }) => Key as string));
    return found.sort();
  }

  return {
    sdk,
    get,
    keys,
    async ensureBucket() {
      if (!(await sdk.listBuckets()).Buckets?.length) await sdk.createBucket({ Bucket });
    },
    async put(Key, Body) {
      await sdk.putObject({ Bucket, Key, Body: Buffer.from(Body) });
    },
    async contents(folder) {
      const contents: Buffer[] = [];
      for (const key of await keys(`${folder}/`)) if (!key.includes("/_")) contents.push(await get(key));
      return contents;
    },
    openUploads: async (Prefix) => (await sdk.send(new ListMultipartUploadsCommand({ Bucket, Prefix }))).Uploads ?? [],
  };
}
