/** Each is far above real use. Together they keep any answer within a second. */
export const LIMITS = {
  /** Characters in one script. */
  length: 500_000,
  /** Brackets open at once in one script: the parser is quadratic in those left unclosed. */
  openings: 2000,
  /** Scripts, functions, wrappers and compound commands inside each other. */
  depth: 64,
  /** Commands, words and effects followed. */
  steps: 30_000,
  /** Characters parsed or produced by expansion. */
  text: 4_000_000,
  /** As much text as can be followed with no deadline, even at the parser's worst. */
  quickText: 8000,
  /** Characters in a path or a pattern. */
  path: 4096,
  /** Bytes in a script on disk that is followed. A larger one is a program like any other. */
  scriptBytes: 64 * 1024,
  /** Files named for one glob, besides the glob itself. */
  matches: 200,
} as const;

/** Ends the analysis. What was found until then stands, and the call counts as unchecked. */
export class LimitPassed extends Error {}
