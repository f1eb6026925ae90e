/** A proof that does not hold. Verifiers throw it inside, and report it as their answer. */
export class Fault extends Error {
  constructor(
    message: string,
    /** The first bad record, or the first of the stretch that holds it. */
    readonly seq?: number,
  ) {
    super(message);
  }
}
