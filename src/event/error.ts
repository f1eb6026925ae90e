export type ErrorCode =
  | 'bad-input'
  | 'bad-policy'
  | 'bad-settings'
  | 'bad-proof'
  | 'not-found'
  | 'unknown-caller'
  | 'not-permitted'
  | 'person-needed'
  | 'too-many'
  | 'unsupported'
  | 'conflict'
  | 'storage'
  | 'unavailable';

/** The one error that Gatelog raises on purpose. `message` names the cause, `hint` the next step. */
export class GatelogError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'GatelogError';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or Gatelog error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
