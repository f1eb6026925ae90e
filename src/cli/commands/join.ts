import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { password } from '@clack/prompts';
import { type Command, Option } from 'commander';
import { startDaemon, stopDaemon } from '../../daemon/control.ts';
import { GatelogError } from '../../event/error.ts';
import { count, plain } from '../../event/words.ts';
import { policyOf, readMembership } from '../../policy/team-source.ts';
import { ifPossible } from '../../system/attempt.ts';
import { readText } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';
import { changeMembership, offerFrom } from '../../team/device/join.ts';
import { answerTo } from '../ask.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';
import { reportRefusal, syncNow } from '../sync-now.ts';
import { parseServerUrl } from '../team-options.ts';

/** Never an argument, which other users and the shell's history would see. */
async function readKey(): Promise<string> {
  const given = process.stdin.isTTY
    ? await answerTo(password({ message: "This device's key" }))
    : await text(process.stdin);
  const key = given.trim();
  if (/^[\w-]{1,200}$/.test(key)) return key;
  throw new GatelogError(
    'bad-input',
    key ? 'That is not a device key.' : 'No key was given.',
    'Give the key alone, on standard input.',
  );
}

/** Kept with the membership, since the daemon has none of this shell's variables. */
function authoritiesIn(file?: string): string | undefined {
  const pem = file && readText(file);
  if (!file || pem?.includes('BEGIN CERTIFICATE')) return pem || undefined;
  throw new GatelogError('bad-input', `${file} holds no certificate.`, 'Give --ca a PEM file.');
}

async function join(home: Home, url: string, { json, ca }: { json?: boolean; ca?: string }): Promise<void> {
  const offer = await offerFrom(home, { url, ca: authoritiesIn(ca), key: await readKey() });
  const earlier = ifPossible(() => readMembership(home));
  // Whoever could swap the server could swap the policy, and answer the holds.
  if (existsSync(home.team) && (earlier?.verifier !== offer.verifier || earlier.url !== url)) {
    throw new GatelogError(
      'conflict',
      'This device has joined another team or server.',
      'Run `gatelog team leave` first.',
    );
  }
  await changeMembership(home, offer);
  // A daemon that ran before has no reason to ask for the policy until its next event.
  await stopDaemon(home);
  if (existsSync(home.entry) && process.platform !== 'win32') await startDaemon(home);
  const [{ workspace, verifier }, { version }] = [offer, policyOf(offer)];
  if (!json)
    print(`Joined ${plain(workspace)}, whose policy is in force from the next call.`, `Its key is ${plain(verifier)}`);
  const { size } = await syncNow(home);
  if (json) printJson({ workspace, verifier, policy: version, witnessed: size });
  else print(`The server has witnessed ${count(size, 'record')}. New ones follow in the background.`);
}

export function define(command: Command): void {
  command
    .description(
      "put this device under a team's policy and send its records there; reads the key from stdin or a prompt",
    )
    .argument('<url>', "the server's address", parseServerUrl)
    .addOption(new Option('--ca <file>', 'also trust the authorities in this PEM file').env('NODE_EXTRA_CA_CERTS'))
    .addOption(jsonOption())
    .action((url: string, options) => join(homeOf(command), url, options).catch(reportRefusal));
}
