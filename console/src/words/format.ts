import { plain } from '../../../src/event/words.ts';

export { count, plain } from '../../../src/event/words.ts';

export const HOUR = 3_600_000;

export const amount = (value: number): string => value.toLocaleString('en-US');

/** Hostile text of many lines. What would hide or reorder text is spelt out. */
export const plainLines = (text: string): string => text.replace(/[^\n\t]+/g, plain);

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} m ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} m`;
}

export function ago(time: number, now: number): string {
  const minutes = Math.floor((now - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}

const formatter = (options: Intl.DateTimeFormatOptions): ((time: number) => string) => {
  const { format } = new Intl.DateTimeFormat(undefined, { hourCycle: 'h23', ...options });
  return (time) => (Number.isFinite(time) ? format(time) : '');
};

export const day = formatter({ month: 'short', day: 'numeric' });
export const minute = formatter({ hour: '2-digit', minute: '2-digit' });
export const second = formatter({ timeStyle: 'medium' });
export const moment = formatter({ dateStyle: 'medium', timeStyle: 'medium' });

export const clock = (time: number): string =>
  new Date(time).toDateString() === new Date().toDateString() ? second(time) : `${day(time)} ${minute(time)}`;

export const shortId = (id: string): string => plain(id.slice(0, 8));

export const folderName = (folder?: string): string | undefined =>
  folder && plain(folder.split(/[\\/]/).at(-1) || folder);

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
