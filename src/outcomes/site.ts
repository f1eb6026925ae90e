import { resolve } from 'node:path';
import { findRepository, mainTreeOf } from '../system/repository.ts';
import type { Site } from './store.ts';

export function siteOf(cwd: string): Site {
  const repository = findRepository(cwd);
  return repository
    ? { folder: repository.root, project: mainTreeOf(repository) }
    : { folder: resolve(cwd), project: resolve(cwd) };
}
