import { CompleteMultipartUploadCommand, HeadObjectCommand, ListMultipartUploadsCommand } from "@aws-sdk/client-s3";
import { unlessMissing } from "@outfall/connector-api/fs";
import type { Uploads } from "@outfall/file-base";
import type { Bucket } from "./bucket.ts";
import { explain, isNamed } from "./errors.ts";
import { abortUpload, MARK, MultipartUpload, PartQueue, readReceipt } from "./multipart-upload.ts";

/** The multipart uploads below `root`, which is empty or ends in a slash. */
export function uploadsIn(bucket: Bucket, root: string, partBytes: number): Uploads {
  const { client, name: Bucket } = bucket;
  const queue = new PartQueue();

  async function isComplete(name: string, receipt: string): Promise<boolean> {
    const Key = root + name;
    const head = client.send(new HeadObjectCommand({ Bucket, Key })).catch(explain(bucket, "read", Key));
    return (await unlessMissing(head))?.Metadata?.[MARK] === readReceipt(receipt).mark;
  }

  return {
    begin: (name) => new MultipartUpload(bucket, root + name, partBytes, queue),
    isComplete,
    async complete(name, receipt) {
      const Key = root + name;
      const { id, etags } = readReceipt(receipt);
      const MultipartUpload = { Parts: etags.map((ETag, index) => ({ ETag, PartNumber: index + 1 })) };
      try {
        await client.send(new CompleteMultipartUploadCommand({ Bucket, Key, UploadId: id, MultipartUpload }));
        return true;
      } catch (error) {
        if (isNamed(error, "NoSuchUpload")) return isComplete(name, receipt);
        return explain(bucket, "complete the upload of", Key)(error);
      }
    },
    abort: (name, receipt) => abortUpload(bucket, root + name, readReceipt(receipt).id),
    async abortAll(prefix, matches) {
      const Prefix = root + prefix;
      const own: [key: string, id: string][] = [];
      for (let markers: object | undefined = {}; markers; ) {
        const command: ListMultipartUploadsCommand = new ListMultipartUploadsCommand({ Bucket, Prefix, ...markers });
        const page = await client.send(command).catch(explain(bucket, "list the uploads in", Prefix));
        for (const { Key = "", UploadId = "" } of page.Uploads ?? [])
          if (Key.startsWith(Prefix) && matches(Key.slice(root.length))) own.push([Key, UploadId]);
        markers = page.IsTruncated
          ? { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker }
          : undefined;
      }
      for (const [key, id] of own) await abortUpload(bucket, key, id);
    },
  };
}
