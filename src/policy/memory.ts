import { join } from 'node:path';
import { canonical } from '../proof/canonical.ts';
import { sha256Base64Url } from '../proof/primitives.ts';
import type { Home } from '../system/home.ts';
import type { Boundary, PolicyFile } from './schema.ts';

/** What Gatelog remembers of one policy file. It lies outside the database, so it holds when that cannot be read. */
export interface Memory {
  source: string;
  /** The last good content, and the hash of its text, by which a cold hook skips the parser. */
  textHash: string;
  file: PolicyFile;
  /** For a repository: every boundary that it has had since it was last trusted, and the hash that was trusted. */
  kept?: Boundary[];
  trusted?: string;
}

export const memoryPath = (home: Home, source: string): string =>
  join(home.policies, `${sha256Base64Url(source).slice(0, 22)}.json`);

/** Of the meaning, so comments, order of keys and line endings do not count. */
export const hashOfPolicy = (content: PolicyFile | PolicyFile[]): string => sha256Base64Url(canonical(content));

export const uniqueBoundaries = (boundaries: Boundary[]): Boundary[] => [
  ...new Map(boundaries.map((boundary) => [canonical(boundary), boundary])).values(),
];
