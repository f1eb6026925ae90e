import { TestRunner } from 'vitest';
import { findProgram } from './paths.ts';

/** Skips the running test and says why. Under CI nothing may be missing, so there the test fails. */
export function unavailable(reason: string): never {
  const test = TestRunner.getCurrentTest();
  if (process.env.CI || !test) throw new Error(`This test cannot run: ${reason}.`);
  console.warn(`Skipped "${test.name}": ${reason}.`);
  return test.context.skip(reason);
}

/** Call inside a test that needs a system program, or a host from test/hosts. Returns the program's path. */
export function needs(program: string): string {
  return findProgram(program) ?? unavailable(`${program} is not installed`);
}
