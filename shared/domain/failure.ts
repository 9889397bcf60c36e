export type FailureKind =
  | 'malformed'
  | 'unauthorized'
  | 'forbidden'
  | 'not-found'
  | 'wrong-method'
  | 'conflict'
  | 'precondition'
  | 'too-large'
  | 'invalid'
  | 'unavailable';

/** Sentences by dotted field path. */
export type FieldErrors = Record<string, string[]>;

/** The one error that a caller is told about. Anything else that is thrown is a bug, and answers 500. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly kind: FailureKind;
  readonly errors: FieldErrors | undefined;

  constructor(kind: FailureKind, message: string, options: { errors?: FieldErrors; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.kind = kind;
    this.errors = options.errors;
  }
}

export const UNAUTHORIZED_MESSAGE = 'Unauthorized. Please provide a valid API key.';
export const UNAVAILABLE_MESSAGE = 'The service is busy or unavailable. Please try again.';
export const SSO_REQUIRED_MESSAGE = 'Staff must sign in with single sign-on.';
export const INVALID_MESSAGE = 'The given data was invalid.';

export const forbidden = (message = 'You do not have permission to do this.') => new Failure('forbidden', message);
export const notFound = (thing: string) => new Failure('not-found', `${thing} not found.`);
export const conflict = (message: string) => new Failure('conflict', message);
export const invalidFields = (errors: FieldErrors) => new Failure('invalid', INVALID_MESSAGE, { errors });
export const invalid = (field: string, sentence: string) => invalidFields({ [field]: [sentence] });

export const unavailable = (cause: unknown) => new Failure('unavailable', UNAVAILABLE_MESSAGE, { cause });

export function throwIfAny(errors: FieldErrors): void {
  if (Object.keys(errors).length > 0) throw invalidFields(errors);
}

export const refersToNothing = (field: string): FieldErrors => ({ [field]: [`The selected ${field} is invalid.`] });
