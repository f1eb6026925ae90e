import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ifPossible } from '../../src/system/attempt.ts';
import { CLI } from './paths.ts';

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** A text itself, and its unsalted hashes as they might be stored, whole or shortened. */
function tracesOf(text: string): (string | Buffer)[] {
  const hashes = ['md5', 'sha1', 'sha256', 'sha512'].flatMap((algorithm) =>
    [text, JSON.stringify(text)].map((form) => createHash(algorithm).update(form).digest().subarray(0, 9)),
  );
  const encoded = hashes.flatMap((hash) => (['hex', 'base64', 'base64url'] as const).map((as) => hash.toString(as)));
  return [text, Buffer.from(text).toString('base64').slice(0, -4), ...hashes, ...encoded];
}

/** The home's copy of the program is large, and holds no leak while it equals the original. */
function isOfTheBuild(path: string, bytes: Buffer): boolean {
  const name = /\/runtime\/[^/]+\/(.+)/.exec(path)?.[1];
  const original = name && join(dirname(CLI), name);
  return !!original && existsSync(original) && bytes.equals(readFileSync(original));
}

/** Each file under a folder that holds one of the texts, as text or as an unsalted hash. */
export function leaksUnder(folder: string, texts: string[]): string[] {
  const sought = texts.map((text) => ({ text, traces: tracesOf(text) }));
  return filesUnder(folder).flatMap((path) => {
    // A daemon that is starting or signing has files that come and go.
    const bytes = ifPossible(() => readFileSync(path)) ?? Buffer.alloc(0);
    if (isOfTheBuild(path, bytes)) return [];
    const leaked = sought.filter(({ traces }) => traces.some((trace) => bytes.includes(trace)));
    return leaked.map(({ text }) => `${relative(folder, path)}: ${text}`);
  });
}
