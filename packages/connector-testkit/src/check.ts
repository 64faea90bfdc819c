/** One statement about a connector. `run` throws if it does not hold. */
export interface Check {
  readonly name: string;
  run(): Promise<void>;
}
