import { GatelogError } from '../../event/error.ts';
import type { Home } from '../../system/home.ts';
import { matchesPassphrase, type PassphraseHash, readPassphrase } from '../../system/passphrase.ts';
import { PRESENCE_HEADER } from '../schemas/headers.ts';
import type { Unlocked } from '../schemas/presence.ts';
import { forgetAttempts, spendAttempt } from './attempts.ts';
import { newToken } from './tokens.ts';

const PRESENCE_MS = 5 * 60 * 1000;

type Via = 'passphrase' | 'passkey';

export function requirePassphrase(home: Home): PassphraseHash {
  const stored = readPassphrase(home);
  if (stored) return stored;
  throw new GatelogError('not-permitted', 'No passphrase is set.', 'Run `gatelog passphrase` in a terminal.');
}

export async function checkPassphrase(home: Home, passphrase: string): Promise<void> {
  const stored = requirePassphrase(home);
  spendAttempt(home, stored.salt);
  if (!(await matchesPassphrase(passphrase, stored))) {
    throw new GatelogError('not-permitted', 'The passphrase is wrong.', 'Nothing was changed.');
  }
  forgetAttempts(home);
}

/**
 * That a person is at the browser. It is a token of its own, only ever in the memory of this process and of one
 * page: a cookie lies on the browser's disk, and goes to every other server on localhost.
 */
export class Presence {
  private readonly granted = new Map<string, { visitor: string; via: Via; salt: string; until: number }>();
  private readonly challenges = new Map<string, string>();

  constructor(private readonly home: Home) {}

  grant(visitor: string, via: Via): Unlocked {
    const token = newToken();
    this.granted.set(token, { visitor, via, salt: requirePassphrase(this.home).salt, until: Date.now() + PRESENCE_MS });
    setTimeout(() => this.granted.delete(token), PRESENCE_MS).unref();
    return { token, seconds: PRESENCE_MS / 1000 };
  }

  /** How the person behind a request proved it. A change of passphrase ends every presence. */
  shownBy(visitor: string, { headers }: Request): Via {
    const grant = this.granted.get(headers.get(PRESENCE_HEADER) ?? '');
    const { salt } = requirePassphrase(this.home);
    if (grant?.visitor === visitor && grant.salt === salt && Date.now() < grant.until) return grant.via;
    throw new GatelogError('person-needed', 'Only a person can do this.', 'Give the passphrase or a passkey.');
  }

  setChallenge(visitor: string, purpose: 'add' | 'use', challenge: string): void {
    const key = `${purpose} ${visitor}`;
    this.challenges.set(key, challenge);
    setTimeout(() => this.challenges.get(key) === challenge && this.challenges.delete(key), PRESENCE_MS).unref();
  }

  /** A passkey's challenge is answered once. */
  takeChallenge(visitor: string, purpose: 'add' | 'use'): string | undefined {
    const challenge = this.challenges.get(`${purpose} ${visitor}`);
    this.challenges.delete(`${purpose} ${visitor}`);
    return challenge;
  }

  end(visitor: string): void {
    for (const [token, grant] of this.granted) if (grant.visitor === visitor) this.granted.delete(token);
  }
}
