import type { TeamLink } from '../../session/team.ts';
import type { Home } from '../../system/home.ts';

/** The engine's way to the server. The code behind it loads only when a joined device first needs it. */
export const teamLink = (home: Home): TeamLink => ({
  ask: async (question, attempt) => (await import('./ask.ts')).ask(home, question, attempt),
  isAnswered: async (review) => (await import('./ask.ts')).isAnswered(home, review),
  readBack: async (question) => (await import('./outcomes.ts')).readBack(home, question),
  refreshPolicy: async () => (await import('./ask.ts')).refreshPolicy(home),
});
