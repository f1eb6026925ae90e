// The pieces that the tables of a policy are made of.
import * as z from 'zod/mini';

const MAX_ENTRIES = 1000;

/** One of a few words, in any letter case. */
export const word = <const Words extends readonly [string, ...string[]]>(words: Words) =>
  z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(words));

export const name = z.string().check(z.trim(), z.minLength(1), z.maxLength(200));
export const sentence = z.string().check(z.maxLength(2000));
export const list = <Item extends z.ZodMiniType>(item: Item) =>
  z.optional(z.array(item).check(z.maxLength(MAX_ENTRIES)));
export const patternList = list(z.string().check(z.trim(), z.minLength(1), z.maxLength(1000)));

/** What a boundary, a contract's trigger or a plan matches. */
export const patterns = { commands: patternList, files: patternList, web: patternList, tools: patternList };

export const hasPattern = (given: Partial<Record<keyof typeof patterns, string[]>>): boolean =>
  [given.commands, given.files, given.web, given.tools].some((each) => each?.length);
