// The analyser and the rules know POSIX paths only. On Windows they are given `C:\Users\Dev` as `/c:/users/dev`.
import type { Action } from '../event/call.ts';
import type { Place } from '../session/place.ts';

const DRIVE = /^[a-z]:/i;

export const isOnWindows = ({ userHome }: Place): boolean => DRIVE.test(userHome);

/** Windows ignores letter case, takes either slash, and allows `\\?\` before a drive. */
export function posixPath(path: string): string {
  const slashed = path
    .replaceAll('\\', '/')
    .replace(/^\/\/[?.]\//, '')
    .toLowerCase();
  return DRIVE.test(slashed) ? `/${slashed}` : slashed;
}

export function posixPlace(place: Place): Place {
  if (!isOnWindows(place)) return place;
  return {
    userHome: posixPath(place.userHome),
    gatelogHome: posixPath(place.gatelogHome),
    root: posixPath(place.root),
    gitDir: place.gitDir && posixPath(place.gitDir),
    project: place.project.map(posixPath),
    temp: place.temp.map(posixPath),
    hookSettings: place.hookSettings.map(posixPath),
  };
}

export const posixAction = (action: Action): Action =>
  action.kind === 'files'
    ? { ...action, files: action.files.map((file) => ({ ...file, path: posixPath(file.path) })) }
    : action;

/** The way back, for a look at the disk. */
export const nativePath = (path: string, platform = process.platform): string =>
  platform === 'win32' ? path.replace(/^\/([a-z]:)\/?/, '$1/') : path;
