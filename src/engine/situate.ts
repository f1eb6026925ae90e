import type { Analysis } from '../event/effect.ts';
import type { Event } from '../event/event.ts';
import { analyseCall } from '../guard/analyse-call.ts';
import { machineFor } from '../guard/machine.ts';
import { digestOf, type Identity } from '../ledger/identity.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { InForce, Policies } from '../policy/policies.ts';
import type { Situation } from '../session/decider.ts';
import { type HookSettings, locate, policyRoots } from '../session/locate.ts';
import type { State } from '../session/state.ts';
import { storedState } from '../session/stored-state.ts';
import type { TeamLink } from '../session/team.ts';
import type { Home } from '../system/home.ts';

const START = 'start';
const ADDED_FOLDER = 'added-folder';
const NO_CALL: Analysis = { statements: [], effects: [] };

export interface Surroundings {
  home: Home;
  policies: Policies;
  hookSettings: HookSettings;
  team?: TeamLink;
}

export interface Situated {
  situation: Situation;
  inForce: InForce;
  /** Notes where the session started, if this is its first event. A session exists from whichever comes first. */
  settleIn(state: State): void;
}

/** `known` is the analysis of the event's call, if that was made before. */
export function situationOf(
  given: Omit<Situation, 'analysis' | 'digest'>,
  identity: Identity,
  known?: Analysis,
): Situation {
  const { event, place, policy } = given;
  const hasCall = event.type === 'tool.requested' || event.type === 'tool.completed' || event.type === 'tool.failed';
  const analysis = hasCall ? (known ?? analyseCall(event.call, event.cwd, place, policy, machineFor(given))) : NO_CALL;
  return { ...given, analysis, digest: (text) => digestOf(identity, text) };
}

export async function situate(event: Event, ledger: Ledger, around: Surroundings): Promise<Situated> {
  const state = storedState(ledger.db, event.session);
  const restarts = event.type === 'session.started' && event.source !== 'compact';
  const known = restarts || event.session === '' ? undefined : state.get<string>(START);
  const folders = [...(event.folders ?? []), ...state.list(ADDED_FOLDER).map(([folder]) => folder)];
  const whereabouts = { start: known ?? event.cwd, cwd: event.cwd, folders };
  const inForce = await around.policies.inForce(policyRoots(whereabouts));
  const { policy } = inForce;
  const place = locate(around.home, whereabouts, around.hookSettings);
  return {
    situation: situationOf({ event, policy, place, state }, ledger.identity),
    inForce,
    settleIn(next) {
      if (known === undefined && event.type !== 'gap') next.set(START, '', event.cwd);
      if (event.addedFolder?.startsWith('/')) next.set(ADDED_FOLDER, event.addedFolder, true);
    },
  };
}
