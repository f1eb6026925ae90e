import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { fill, placeholdersIn, type Values } from '../../policy/placeholders.ts';
import { ifPossible } from '../../system/attempt.ts';
import { badValue, barred, climbs } from './reader.ts';

/** Whether a value, taken for a path, would lead out of the folder that it starts from. */
const leavesFolder = (value: string): boolean => climbs(value) || /^([/\\~]|[a-z]:[/\\]|file:)/i.test(value);

export function refuseEscape(value: string, name: string): string {
  if (value === '.' || leavesFolder(value)) throw badValue(name, "cannot lead out of the contract's folder");
  return value;
}

const isWithin = (folder: string, path: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** Gives the step that finds the path. Parameters keep it inside the folder that the contract spells out, links included. */
export function preparePath(template: string, values: Values, folder: string): () => string {
  const from = (path: string): string =>
    template.startsWith('~/') ? join(homedir(), path.slice(2)) : resolve(folder, path);
  const path = from(fill(template, values, (value, { name }) => refuseEscape(value, name)));
  const first = placeholdersIn(template).find(({ name }) => Object.hasOwn(values, name));
  if (!first) return () => path;
  const fixed = dirname(from(`${template.slice(0, first.at)}_`));
  return () => {
    const real = ifPossible(() => realpathSync(path));
    if (real ? isWithin(realpathSync(fixed), real) : isWithin(fixed, path)) return path;
    throw barred("The path leads out of the contract's folder.");
  };
}
