import { dirname } from 'node:path/posix';
import { isGlob, isWithin, matchesName, segmentsOf } from './glob.ts';
import { LIMITS } from './limits.ts';
import type { Entry, Machine } from './machine.ts';
import { withoutMarks } from './unknowns.ts';

const MAX_LINKS = 40;
const MAX_NAMES = 50_000;

/** The files as one call would find them: the machine's, under whatever the call has written so far. */
export class Disk {
  /** Content by path. */
  readonly written = new Map<string, string>();
  /** The archives that the call has unpacked, by their folders. */
  readonly unpacked = new Map<string, string>();
  private readonly entries = new Map<string, Entry | undefined>();
  private readonly texts = new Map<string, string | undefined>();
  private namesSeen = 0;

  constructor(private readonly machine: Machine) {}

  entry(path: string): Entry | undefined {
    if (!this.entries.has(path)) this.entries.set(path, this.machine.entry(path));
    return this.entries.get(path);
  }

  make(path: string, entry: Entry): void {
    this.entries.set(path, entry);
  }

  /** Follows links as the kernel does, so `..` after a link leaves the link's target. */
  real(path: string, followLast = true): string {
    const pending = segmentsOf(path).reverse();
    const names: string[] = [];
    // How many of the names lead to something that exists. Past that, there is no link to find.
    let [found, links] = [0, 0];
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (name === '..') names.pop();
      else if (name !== '.') names.push(name);
      found = Math.min(found, names.length);
      // What lies in /proc and /dev depends on who looks.
      if (found !== names.length - 1 || names[0] === 'proc' || names[0] === 'dev') continue;
      const entry = this.entry(`/${names.join('/')}`);
      if (entry?.kind === 'link' && (followLast || pending.length) && links++ < MAX_LINKS) {
        names.length = entry.target.startsWith('/') ? 0 : found;
        pending.push(...segmentsOf(entry.target).reverse());
      } else if (entry) found++;
    }
    return `/${names.join('/')}`;
  }

  /** Marks a folder and those above it as there. */
  makeFolder(path: string): void {
    for (let folder = path; folder.length > 1 && !this.entry(folder); folder = dirname(folder)) {
      this.make(folder, { kind: 'folder' });
    }
  }

  /** The text that is on the machine now. */
  text(path: string): string | undefined {
    if (!this.texts.has(path)) {
      const text = this.entry(path)?.kind === 'file' ? this.machine.text(path, LIMITS.scriptBytes) : undefined;
      const clean = text?.includes('\0') ? undefined : text?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
      this.texts.set(path, clean && withoutMarks(clean));
    }
    return this.texts.get(path);
  }

  /** The archive that a file which is not there yet would come from. */
  archiveOf(path: string): string | undefined {
    return this.entry(path) ? undefined : [...this.unpacked].findLast(([folder]) => isWithin(path, folder))?.[1];
  }

  /** The nearest folder, from `folder` up, that holds `name`. */
  holder(folder: string, name: string): string | undefined {
    for (let at = folder; at.startsWith('/') && at !== '/'; at = dirname(at))
      if (this.entry(`${at}/${name}`)) return at;
    return undefined;
  }

  /** Some of the files that a glob matches. It never searches to any depth. */
  matches(glob: string): string[] {
    if (!isGlob(glob) || glob.includes('**')) return [];
    let paths = [''];
    for (const pattern of segmentsOf(glob)) {
      const names = (folder: string): string[] => (isGlob(pattern) ? this.namesIn(folder, pattern) : [pattern]);
      paths = paths.flatMap((folder) => names(folder).map((name) => `${folder}/${name}`)).slice(0, LIMITS.matches);
    }
    return paths.filter((path) => path !== glob && this.entry(path));
  }

  private namesIn(folder: string, pattern: string): string[] {
    if (this.namesSeen > MAX_NAMES) return [];
    const names = this.machine.list(folder || '/');
    this.namesSeen += 20 + names.length * Math.ceil(pattern.length / 16);
    return names.slice(0, MAX_NAMES).filter((name) => matchesName(pattern, name));
  }
}
