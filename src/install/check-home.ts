import { existsSync, statfsSync } from 'node:fs';
import { brokenNotice, untrustedNotice } from '../engine/notices.ts';
import { codeOf, GatelogError } from '../event/error.ts';
import { count } from '../event/words.ts';
import { fault } from '../hosts/findings.ts';
import type { Finding } from '../hosts/host.ts';
import { storageError } from '../ledger/open.ts';
import type { Sqlite } from '../ledger/sqlite.ts';
import { readingLedger, withLedger } from '../ledger/with-ledger.ts';
import { policiesHere } from '../session/here.ts';
import { BUILD } from '../system/build.ts';
import { isWritable, statIfThere } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { checking } from './check-hosts.ts';
import { MAKE_WRITABLE, repairFor } from './repairs.ts';
import { installedBuild, isWhole } from './runtime.ts';
import { findCarriers } from './transport.ts';

function checkFolder(home: Home): Finding[] {
  const mode = (statIfThere(home.folder)?.mode ?? 0) & 0o777;
  if (mode === 0o700 || process.platform === 'win32')
    return isWritable(home.folder) ? [] : [fault(`${home.folder} cannot be written.`, MAKE_WRITABLE)];
  const what = `${home.folder} has mode ${mode.toString(8)}: it must be yours alone, and writable.`;
  return [{ level: 'fault', what, fix: `Run: chmod 700 ${home.folder}` }];
}

/** On a disk this full one write may still succeed, in pages that the ledger holds already. */
function checkSpace(home: Home): Finding[] {
  const { bavail, bsize } = statfsSync(home.folder);
  return bavail * bsize < 2 ** 20 ? [fault(`The disk of ${home.folder} is full.`, repairFor('full'))] : [];
}

function checkRuntime(home: Home): Finding[] {
  const build = installedBuild(home);
  const fix = 'Run `gatelog init`.';
  if (build === undefined || (build === BUILD && !isWhole(home)))
    return [fault(`The runtime in ${home.runtime} is missing, or a part of it.`, fix)];
  // A daemon that still runs answers the probe without them.
  const scripts = findCarriers().sh ? [home.relay, home.relayClient, home.launcher] : [];
  const missing = scripts.find((path) => !statIfThere(path)?.size);
  if (missing) return [fault(`${missing} is missing.`, fix)];
  return build === BUILD ? [] : [{ level: 'note', what: `Hooks run Gatelog ${build}, and this is ${BUILD}.`, fix }];
}

async function checkPolicy(home: Home): Promise<Finding[]> {
  const { sources } = await policiesHere(home);
  const findings = sources.flatMap((source): Finding[] => {
    if (source.error) return [{ level: 'fault', what: brokenNotice(source.error), fix: 'Correct the file.' }];
    return source.untrusted ? [{ level: 'note', what: untrustedNotice(source) }] : [];
  });
  return findings.length > 0 ? findings : [{ level: 'ok', what: 'The policy is in force.' }];
}

/** A damaged page shows only when something reads it. */
function readEveryPage(db: Sqlite): void {
  if (db.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check !== 'ok')
    throw new Error('a page of it is malformed');
}

async function checkLedger(home: Home, thorough: boolean): Promise<Finding[]> {
  try {
    if (thorough) await readingLedger(home, readEveryPage);
    const size = await withLedger(home, (ledger) => ledger.db.transact(() => ledger.size()));
    return [{ level: 'ok', what: `The ledger can be written and signed, and holds ${count(size, 'record')}.` }];
  } catch (error) {
    if (error instanceof GatelogError && !(codeOf(error) === 'storage' && error.cause)) throw error;
    const { message } = storageError(home, error);
    return [{ level: 'fault', what: message, fix: repairFor(message) }];
  }
}

/** Whether Gatelog's own parts are sound. A `thorough` check reads the whole ledger. */
export async function checkHome(home: Home, thorough = true): Promise<Finding[]> {
  if (!existsSync(home.folder))
    return [{ level: 'fault', what: `${home.folder} does not exist.`, fix: 'Run `gatelog init`.' }];
  const findings: Finding[] = [];
  for (const check of [checkFolder, checkSpace, checkRuntime, checkPolicy, checkLedger]) {
    findings.push(...(await checking(() => check(home, thorough))));
  }
  if (!existsSync(home.passphrase)) {
    findings.push({
      level: 'note',
      what: 'No passphrase is set, and deciding a review needs one.',
      fix: 'Run `gatelog passphrase`.',
    });
  }
  return findings;
}
