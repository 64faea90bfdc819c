import { readFile } from "node:fs/promises";
import { checkServerIdentity, createSecureContext, type ConnectionOptions as TlsOptions } from "node:tls";
import { messageOf, optionError } from "@outfall/connector-api";
import { type ConnectionOptions, usesTls } from "./config.ts";

type FileOption = "tls_ca_file" | "tls_cert_file" | "tls_key_file";

/** Throws `OptionsError` for a file that cannot be used. */
export async function loadTlsOptions(options: ConnectionOptions): Promise<TlsOptions | undefined> {
  if (!usesTls(options)) return undefined;
  const ca = await readPem(options, "tls_ca_file", "CERTIFICATE");
  const cert = await readPem(options, "tls_cert_file", "CERTIFICATE");
  const key = await readPem(options, "tls_key_file", "PRIVATE KEY");
  const contactNames = options.host?.map(({ host }) => host) ?? [];
  return {
    secureContext: contextOf({ ca, cert, key, passphrase: options.tls_key_password }),
    // The driver's own default is to accept any certificate.
    rejectUnauthorized: options.tls_verify !== false,
    // The driver always connects by IP address, so a certificate for a name in `host` must be accepted too.
    checkServerIdentity(address, certificate) {
      const error = options.tls_verify_hostname ? checkServerIdentity(address, certificate) : undefined;
      return error && contactNames.every((name) => checkServerIdentity(name, certificate)) ? error : undefined;
    },
  };
}

async function readPem(options: ConnectionOptions, option: FileOption, content: string): Promise<string | undefined> {
  const path = options[option];
  if (!path) return undefined;
  const text = await readFile(path, "utf8").catch((error: unknown) => {
    // The message does not repeat the path, because someone may have pasted the key itself there.
    const message = `The file in "${option}" cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw optionError(option, message, "Give the path of a PEM file.");
  });
  if (text.includes(`${content}-----`)) return text;
  throw optionError(
    option,
    `"${path}" holds no ${content.toLowerCase()} in PEM format.`,
    "Convert a Java keystore or a DER file with keytool or openssl.",
  );
}

function contextOf(files: TlsOptions): TlsOptions["secureContext"] {
  try {
    return createSecureContext(files);
  } catch (error) {
    throw optionError(
      "tls_key_file",
      `The client's key and certificate cannot be used: ${messageOf(error)}.`,
      'Check that the key and the certificate belong together, and that "tls_key_password" is correct.',
    );
  }
}
