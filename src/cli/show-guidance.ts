import { plain } from '../event/words.ts';
import { runTasks, type Task } from '../install/guidance.ts';
import type { Home } from '../system/home.ts';
import { print, shortPath, styled } from './output.ts';

/** Says what would change, and whether anything would. There is no diff, since a host's own file may hold its keys. */
export function showGuidance(home: Home, tasks: Task[]): boolean {
  const changing = runTasks(home, tasks, { dry: true }).filter(({ changed }) => changed);
  if (changing.length === 0) return false;
  const lines = changing.map(({ piece: { what, path }, wanted }) =>
    styled(wanted ? 'green' : 'red', `${wanted ? '+' : '-'} ${what} in ${shortPath(path)}`),
  );
  const declinable = changing.some(({ wanted }) => wanted) ? ' (--no-guidance leaves it out)' : '';
  print(styled('bold', `Guidance for the agent${declinable}`), ...lines, '');
  return true;
}

export function applyGuidance(home: Home, tasks: Task[]): void {
  for (const { piece, wanted, problem } of runTasks(home, tasks, { dry: false })) {
    if (problem) print(plain(`Gatelog could not ${wanted ? 'add' : 'remove'} ${piece.what}: ${problem}`));
  }
}
