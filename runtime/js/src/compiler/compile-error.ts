/** Why a source could not be compiled. Its message names the file, the cause and any remedy. */
export class CompileError extends Error {
  override readonly name = "CompileError";
}
