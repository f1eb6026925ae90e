import { dirname } from 'node:path';

declare const GATELOG_BUILD: string | undefined;

/** The package's version and a hash of its sources, set by the bundler. */
export const BUILD: string = typeof GATELOG_BUILD === 'string' ? GATELOG_BUILD : '0.0.0+source';

export const VERSION: string = BUILD.replace(/\+.*/, '');

/** The built package that is running. All code but its entry lies in `lib/`. */
export const packageFolder = (): string => dirname(__dirname);
