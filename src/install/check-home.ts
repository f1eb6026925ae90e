import { existsSync } from 'node:fs';
import { brokenNotice, untrustedNotice } from '../engine/notices.ts';
import { codeOf, GatelogError } from '../event/error.ts';
import { count } from '../event/words.ts';
import type { Finding } from '../hosts/host.ts';
import { RESTORE_HINT } from '../ledger/checkpoints.ts';
import { storageError } from '../ledger/open.ts';
import { withLedger } from '../ledger/with-ledger.ts';
import { policiesHere } from '../session/here.ts';
import { BUILD } from '../system/build.ts';
import { statIfThere } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { checking } from './check-hosts.ts';
import { installedBuild } from './runtime.ts';

function checkFolder(home: Home): Finding[] {
  const mode = (statIfThere(home.folder)?.mode ?? 0) & 0o777;
  if (mode === 0o700 || process.platform === 'win32') return [];
  const what = `${home.folder} has mode ${mode.toString(8)}: it must be yours alone, and writable.`;
  return [{ level: 'fault', what, fix: `Run: chmod 700 ${home.folder}` }];
}

function checkRuntime(home: Home): Finding[] {
  const build = installedBuild(home);
  if (build === BUILD) return [];
  const fix = 'Run `gatelog init`.';
  if (build === undefined) return [{ level: 'fault', what: `The runtime in ${home.runtime} is missing.`, fix }];
  return [{ level: 'note', what: `Hooks run Gatelog ${build}, and this is ${BUILD}.`, fix }];
}

async function checkPolicy(home: Home): Promise<Finding[]> {
  const { sources } = await policiesHere(home);
  const findings = sources.flatMap((source): Finding[] => {
    if (source.error) return [{ level: 'fault', what: brokenNotice(source.error), fix: 'Correct the file.' }];
    return source.untrusted ? [{ level: 'note', what: untrustedNotice(source) }] : [];
  });
  return findings.length > 0 ? findings : [{ level: 'ok', what: 'The policy is in force.' }];
}

function repairFor(problem: string): string {
  if (/full|ENOSPC|I\/O/.test(problem)) return 'Free some disk space. What waits in the spool is then sealed.';
  if (/locked/.test(problem)) return 'Close the program that holds it open, such as a database browser.';
  if (/malformed|not a database|no such/.test(problem)) return `Restore it from a backup. ${RESTORE_HINT}`;
  return 'Check the owner and permissions of the home and its files.';
}

async function checkLedger(home: Home): Promise<Finding[]> {
  try {
    const size = await withLedger(home, (ledger) => ledger.db.transact(() => ledger.size()));
    return [{ level: 'ok', what: `The ledger can be written and signed, and holds ${count(size, 'record')}.` }];
  } catch (error) {
    if (error instanceof GatelogError && !(codeOf(error) === 'storage' && error.cause)) throw error;
    const { message } = storageError(home, error);
    return [{ level: 'fault', what: message, fix: repairFor(message) }];
  }
}

/** Whether Gatelog's own parts are sound. */
export async function checkHome(home: Home): Promise<Finding[]> {
  if (!existsSync(home.folder))
    return [{ level: 'fault', what: `${home.folder} does not exist.`, fix: 'Run `gatelog init`.' }];
  const findings: Finding[] = [];
  for (const check of [checkFolder, checkRuntime, checkPolicy, checkLedger]) {
    findings.push(...(await checking(() => check(home))));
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
