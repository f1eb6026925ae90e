import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { password } from '@clack/prompts';
import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { count, plain } from '../../event/words.ts';
import { policyOf, readMembership } from '../../policy/team-source.ts';
import { ifPossible } from '../../system/attempt.ts';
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

async function join(home: Home, url: string, json?: boolean): Promise<void> {
  const offer = await offerFrom(home, { url, key: await readKey() });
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
    .addOption(jsonOption())
    .action((url: string, { json }: { json?: boolean }) => join(homeOf(command), url, json).catch(reportRefusal));
}
