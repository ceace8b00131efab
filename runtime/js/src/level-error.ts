export type LevelErrorCode =
  /** It could not be fetched. */
  | "unreadable"
  /** The bytes are something other than a level. */
  | "not-a-level"
  /** It needs a newer version of this package. */
  | "newer-format"
  /** It is truncated or corrupt. */
  | "damaged";

/** Why a level could not be loaded. */
export class LevelError extends Error {
  override readonly name = "LevelError";
  readonly code: LevelErrorCode;

  constructor(code: LevelErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
