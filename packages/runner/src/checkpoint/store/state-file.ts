import type { Logger } from "@outfall/connector-api";
import { decodeState, encodeState } from "./envelope.ts";
import type { StateFolder } from "./state-folder.ts";

/** A file beside a job's runs. It only saves work, so without it the work starts from the beginning. */
export class StateFile<Content extends object> {
  constructor(
    private readonly folder: StateFolder,
    private readonly name: string,
    private readonly version: number,
  ) {}

  /** Returns nothing if the file does not exist, or cannot be used. */
  async load(logger: Logger): Promise<Content | undefined> {
    const text = await this.folder.read(this.name);
    const content = text === undefined ? undefined : decodeState<Content>(this.version, text);
    if (typeof content !== "string") return content;
    logger.warn(`${this.folder.fileOf(this.name)} ${content}. The work starts from the beginning.`);
    return undefined;
  }

  save(content: Content): Promise<void> {
    return this.folder.write(this.name, encodeState(this.version, content));
  }

  async discard(): Promise<void> {
    if ((await this.folder.read(this.name)) !== undefined) await this.folder.discard(this.name);
  }
}
