// What a file is to the project: its own, its instructions, or someone else's.
import { dirname } from 'node:path';
import { matchesFile } from '../guard/patterns.ts';
import type { Digest } from '../scan/secrets/fingerprint.ts';
import type { Situation } from '../session/decider.ts';
import type { State } from '../session/state.ts';
import { isWithin } from '../shell/glob.ts';
import { Shelf } from './shelf.ts';

/** The files that the session's calls wrote, by what wrote them. */
const WRITTEN = new Shelf('flow.written', 'forget');
export type Writer = 'agent' | 'command' | 'download';

const DEPENDENCY = /\/(?:node_modules|bower_components|site-packages|vendor|third_party|\.venv|Pods)(?:\/|$)/;
const INSTRUCTIONS =
  /\/(?:(?:CLAUDE|AGENTS|GEMINI)(?:\.local|\.override)?\.md|\.cursorrules|\.github\/copilot-instructions\.md|\.(?:claude|agents|codex|gemini|cursor)\/(?:skills|commands|agents|rules|plugins)\/.+)$/i;

export function rememberWrites(state: State, digest: Digest, paths: string[], writer: Writer): void {
  const hashes = paths.map((path) => digest(`${writer} ${path}`));
  // One look-up then spares most sessions from asking about every folder above every file.
  if (writer === 'download' && paths.length) hashes.push(digest('download'));
  WRITTEN.add(state, hashes);
}

export const wasWrittenBy = ({ state, digest }: Situation, writer: Writer, path: string): boolean =>
  WRITTEN.has(state, digest(`${writer} ${path}`));

/** A download into the project's top folder, such as a pull, does not make the whole project a stranger's. */
function wasDownloaded(situation: Situation, path: string): boolean {
  const { state, digest, place } = situation;
  if (!WRITTEN.has(state, digest('download'))) return false;
  for (let at = path; !isWithin(place.root, at); at = dirname(at)) {
    if (wasWrittenBy(situation, 'download', at)) return true;
    if (at === dirname(at)) break;
  }
  return false;
}

/** Whether a file is a dependency's, a download, or outside both the project and the person's own settings. */
export function isForeign(situation: Situation, path: string): boolean {
  const { project, userHome } = situation.place;
  const top = project.find((folder) => isWithin(path, folder));
  if (DEPENDENCY.test(path.slice(top?.length))) return true;
  if (wasDownloaded(situation, path)) return true;
  if (top !== undefined || path.startsWith(`${userHome}/.`) || /^\/(?:etc|dev|proc|sys)\//.test(path)) return false;
  const written = situation.analysis.effects.some((effect) => effect.kind === 'write' && effect.path === path);
  return !(written || wasWrittenBy(situation, 'agent', path) || wasWrittenBy(situation, 'command', path));
}

export const isMarkedTrusted = ({ policy, place }: Situation, path: string): boolean =>
  policy.trusted?.some((pattern) => matchesFile(pattern, path, place.userHome)) ?? false;

/** The project's or the person's own instructions. One in a subfolder may belong to a clone, so it must be tracked. */
export function isInstructions(situation: Situation, path: string, tracked: boolean): boolean {
  const { project, userHome } = situation.place;
  const at = INSTRUCTIONS.exec(path)?.index;
  if (at === undefined || isForeign(situation, path)) return false;
  const folder = path.slice(0, at);
  const personal = folder === userHome || /^\/\.(?:claude|codex|gemini)$/.test(folder.replace(userHome, ''));
  return tracked || personal || project.includes(folder);
}
