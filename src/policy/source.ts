import { GatelogError } from '../event/error.ts';
import { plain } from '../event/words.ts';
import { sha256Base64Url } from '../proof/primitives.ts';
import { readText } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { isStorable, readStored, writeStored } from '../system/stored.ts';
import { hashOfPolicy, type Memory, memoryPath, uniqueBoundaries } from './memory.ts';
import type { Layer } from './policy.ts';
import type { TeamPolicy } from './signed.ts';

const MAX_KEPT_BOUNDARIES = 5000;
const NO_TEXT = sha256Base64Url('');

export type Scope = 'team' | 'user' | 'repository';

/** One policy file, as far as it counts now. */
export interface Source extends Layer {
  scope: Scope;
  hash: string;
  /** Why the file as it stands is not in force. */
  error?: string;
  /** What of a repository's file waits for `gatelog trust`. */
  untrusted?: string;
  team?: TeamPolicy;
}

function recall(home: Home, source: string): Memory {
  return readStored<Memory>(memoryPath(home, source)) ?? { source, textHash: NO_TEXT, file: {} };
}

/** Takes in the file's present text, or throws why it cannot. */
async function learn(memory: Memory, scope: Scope): Promise<Memory> {
  const text = readText(memory.source) ?? '';
  const textHash = sha256Base64Url(text);
  if (textHash === memory.textHash) return memory;
  const file = (await import('./parse.ts')).parsePolicy(text, memory.source);
  const kept = scope === 'user' ? undefined : uniqueBoundaries([...(memory.kept ?? []), ...(file.boundary ?? [])]);
  const learnt = { ...memory, textHash, file, kept };
  // A memory too large to read back would take the kept boundaries with it.
  if ((kept?.length ?? 0) <= MAX_KEPT_BOUNDARIES && isStorable(learnt)) return learnt;
  const message = `${memory.source} has, or has had, more boundaries or text than Gatelog can keep.`;
  throw new GatelogError('bad-policy', message, 'Shorten it, and run `gatelog trust` to drop the old ones.');
}

/** A repository may always add boundaries. It takes a person's trust to drop one, or to set anything else. */
function repositoryPart({ file, kept = [], trusted }: Memory): Pick<Source, 'file' | 'untrusted' | 'foreign'> {
  const { boundary = [], version: _, ...rest } = file;
  const isTrusted = trusted === hashOfPolicy(file);
  const settings = isTrusted ? rest : {};
  const dropped = kept.length - uniqueBoundaries(boundary).length;
  const waiting = [
    ...Object.keys(rest).filter((key) => !(key in settings)),
    ...(dropped > 0 ? [`the removal or change of ${dropped === 1 ? 'a boundary' : `${dropped} boundaries`}`] : []),
  ];
  return {
    file: { ...settings, ...(kept.length ? { boundary: kept } : {}) },
    untrusted: waiting.join(', ') || undefined,
    foreign: !isTrusted || dropped > 0,
  };
}

/** A file that is broken counts as it last was when good. With `remember`, a good one becomes that fallback. */
export async function loadSource(home: Home, source: string, scope: Scope, remember: boolean): Promise<Source> {
  let memory: Memory = { source, textHash: NO_TEXT, file: {} };
  let error: string | undefined;
  const attempt = async (step: () => void | Promise<void>): Promise<void> => {
    try {
      await step();
    } catch (cause) {
      // With a full disk the policy still applies, and is remembered by the next process that can.
      if (cause instanceof GatelogError) error = plain(cause.message);
      else if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    }
  };
  await attempt(() => {
    memory = recall(home, source);
  });
  if (error) error += ' Restore it from a backup, or remove it.';
  // What could not be read may hold a repository's boundaries, which only a person may drop.
  const mayReplace = remember && (scope === 'user' || error === undefined);
  await attempt(async () => {
    const earlier = memory;
    memory = await learn(earlier, scope);
    if (mayReplace && memory !== earlier) writeStored(memoryPath(home, source), memory);
  });
  const part = scope === 'user' ? { file: memory.file } : repositoryPart(memory);
  return { source, scope, ...part, hash: hashOfPolicy(part.file), error };
}

/** What `gatelog trust` would change: the file as it stands, and the boundaries that it no longer has. */
export async function proposeTrust(home: Home, source: string): Promise<{ memory: Memory; dropped: string[] }> {
  const earlier = recall(home, source);
  const { file, textHash } = await learn({ ...earlier, kept: [] }, 'repository');
  const kept = uniqueBoundaries(file.boundary ?? []);
  const dropped = uniqueBoundaries([...kept, ...(earlier.kept ?? [])]).slice(kept.length);
  const memory = { source, textHash, file, kept, trusted: hashOfPolicy(file) };
  return { memory, dropped: dropped.map(({ name }) => name) };
}

export function grantTrust(home: Home, memory: Memory): void {
  writeStored(memoryPath(home, memory.source), memory);
}
