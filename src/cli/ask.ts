import { confirm, isCancel, password } from '@clack/prompts';
import { GatelogError } from '../event/error.ts';
import type { Home } from '../system/home.ts';
import { MIN_PASSPHRASE, matchesPassphrase, readPassphrase, storePassphrase } from '../system/passphrase.ts';
import { print } from './output.ts';
import { EXIT } from './report-error.ts';
import { sealAct } from './sealing.ts';

const ATTEMPTS = 3;

export const onTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY);

export async function answerTo<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new GatelogError('not-permitted', 'Cancelled.', 'Nothing more was changed.');
  return answer as Exclude<Value, symbol>;
}

/** Asks a question, unless `--yes` has answered it. */
export async function agrees(message: string, yes?: boolean, initialValue = true): Promise<boolean> {
  if (yes) return true;
  if (onTerminal()) return answerTo(confirm({ message, initialValue }));
  throw new GatelogError(
    'not-permitted',
    'There is no terminal to ask on, so nothing was changed.',
    'Add --yes to agree.',
  );
}

/** As `agrees`, for a command whose whole work hangs on the answer. */
export async function goesAhead(message: string, yes?: boolean, initialValue = false): Promise<boolean> {
  if (await agrees(message, yes, initialValue)) return true;
  print('Nothing was changed.');
  process.exitCode = EXIT.no;
  return false;
}

export function requireTerminal(): void {
  if (onTerminal()) return;
  const hint = 'Run this command yourself, in a terminal.';
  throw new GatelogError('not-permitted', 'Only a person at a terminal, with the passphrase, can do this.', hint);
}

export async function choosePassphrase(home: Home): Promise<void> {
  const validate = (text = ''): string | undefined =>
    text.length < MIN_PASSPHRASE ? `Use at least ${MIN_PASSPHRASE} characters.` : undefined;
  for (;;) {
    const message = 'Choose a passphrase. You give it to decide a review, so that no agent can.';
    const chosen = await answerTo(password({ message, validate, clearOnError: true }));
    if (chosen === (await answerTo(password({ message: 'Repeat the passphrase' })))) {
      await storePassphrase(home, chosen);
      return void (await sealAct(home, { type: 'passphrase.set' }));
    }
    print('The two differ.');
  }
}

/** Returns only if a person is at the terminal and knows the passphrase. With none set yet, they choose one. */
export async function requirePerson(home: Home): Promise<void> {
  requireTerminal();
  const stored = readPassphrase(home);
  if (!stored) return choosePassphrase(home);
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const message = attempt === 1 ? 'Passphrase' : 'That is wrong. Passphrase';
    if (await matchesPassphrase(await answerTo(password({ message })), stored)) return;
  }
  const hint = `If you forgot it, delete ${home.passphrase} and run \`gatelog passphrase\`.`;
  throw new GatelogError('not-permitted', 'The passphrase is wrong, so nothing was changed.', hint);
}
