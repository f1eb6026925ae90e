import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { packageFolder } from '../system/build.ts';
import { found } from './route.ts';

let files: Map<string, Uint8Array<ArrayBuffer>> | undefined;

/** Read once, so that no request names a path on disk, and an upgrade cannot mix two builds. */
function readFiles(): NonNullable<typeof files> {
  const folder = join(packageFolder(), 'console');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.includes('.'));
  return new Map(names.map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(join(folder, name))]));
}

/** The built web app. It holds no data, so it is open to all. Every address but an asset's is one of its views. */
export function webApp(context: Context): Response {
  files ??= readFiles();
  const isAsset = context.req.path.startsWith('/assets/');
  const name = isAsset ? context.req.path : '/index.html';
  const content = found(files.get(name), 'file');
  if (isAsset) context.header('cache-control', 'max-age=31536000, immutable');
  context.header('content-type', getMimeType(name));
  return context.body(content);
}
