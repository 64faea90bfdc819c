import { OptionsError } from "@outfall/connector-api";

export function optionError(option: string, message: string, suggestion: string): OptionsError {
  return new OptionsError({ path: [option], message, suggestion });
}
