// Brings the home, and the daemon that serves it, to what hooks need.
import { existsSync, rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { sealPolicyChanges } from '../engine/policy-changes.ts';
import { GatelogError } from '../event/error.ts';
import { readConnections } from '../hosts/connections.ts';
import { type Endpoint, readEndpoint } from '../hosts/endpoint.ts';
import { applyChange } from '../install/file-change.ts';
import { planPolicy } from '../install/first-policy.ts';
import { prepareHome } from '../install/prepare-home.ts';
import { installedBuild } from '../install/runtime.ts';
import { findCarriers } from '../install/transport.ts';
import { withLedger } from '../ledger/with-ledger.ts';
import { Policies } from '../policy/policies.ts';
import { PRESETS, type Preset } from '../policy/policy.ts';
import { ifPossible } from '../system/attempt.ts';
import { BUILD, VERSION } from '../system/build.ts';
import { makePrivateFolder } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { writeStored } from '../system/stored.ts';
import { servesHttp, startDaemon, stopDaemon } from './control.ts';
import { lockFile, runningDaemon } from './lock.ts';

const SET_UP_WAIT_MS = 30_000;

/** Installs the runtime, starts the log, and replaces a daemon of another build. */
export async function setUpHome(home: Home): Promise<void> {
  const changed = prepareHome(home, findCarriers());
  const inForce = await new Policies(home).inForce();
  await withLedger(home, (ledger) => ledger.db.transact(() => sealPolicyChanges(home, ledger, inForce)));
  const daemon = runningDaemon(home);
  if (daemon && (changed || daemon.build !== BUILD) && (await stopDaemon(home))) await startDaemon(home);
}

/** Nobody is asked, so a preset may begin a policy or tighten one, and never loosens it. */
async function applyPreset(home: Home, preset?: Preset): Promise<void> {
  if (existsSync(home.policy)) {
    const { policy } = await new Policies(home, false).inForce();
    if (!preset || PRESETS.indexOf(preset) <= PRESETS.indexOf(policy.preset)) return;
  }
  applyChange(home, planPolicy(home, preset));
}

/** A plugin and `init` may bring different builds, which must not replace each other at every session. */
function isReady(home: Home): boolean {
  const installed = installedBuild(home)?.replace(/\+.*/, '');
  if (!installed || !existsSync(home.relay)) return false;
  return installed.localeCompare(VERSION, 'en', { numeric: true }) >= 0;
}

/** For a plugin, managed hooks and the library, which come with no `init`. Several may start at once. */
export async function setUpUnasked(home: Home, preset?: Preset): Promise<void> {
  makePrivateFolder(home.folder);
  const lock = lockFile(home.setUpLock, SET_UP_WAIT_MS);
  if (!lock) throw new GatelogError('unavailable', 'Another process is still setting Gatelog up.', 'Try again.');
  try {
    await applyPreset(home, preset);
    if (!isReady(home)) await setUpHome(home);
  } finally {
    lock.close();
  }
}

/** Has the daemon listen before any settings point at it. */
export async function openEndpoint(home: Home, endpoint: Endpoint): Promise<void> {
  const stored = ifPossible(() => readEndpoint(home));
  if (!isDeepStrictEqual(stored, endpoint) || runningDaemon(home)?.port !== endpoint.port) await stopDaemon(home);
  writeStored(home.endpoint, endpoint);
  if (await servesHttp(home, endpoint)) return;
  const hint = 'Run `gatelog init` again, or use --transport relay.';
  throw new GatelogError('unavailable', `The daemon could not listen on port ${endpoint.port}.`, hint);
}

/** Gives the port up once no connection uses it. Says whether one still does. */
export async function closeUnusedEndpoint(home: Home): Promise<boolean> {
  if (!existsSync(home.endpoint)) return false;
  if (readConnections(home).some(({ transport }) => transport === 'http')) return true;
  rmSync(home.endpoint);
  await stopDaemon(home);
  return false;
}
