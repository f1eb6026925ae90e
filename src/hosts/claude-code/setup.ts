import type { Setup } from '../host.ts';
import { diagnose } from './diagnose.ts';
import { settingsFiles } from './folders.ts';
import { guidance } from './guidance.ts';

/** The host allows SessionEnd 1.5 seconds by default, too little for a cold start. */
const SESSION_END_SECONDS = 20;

/** `@file` in a prompt reaches the model with no tool hook, and only a native rule stops it. */
const CREDENTIAL_FILES = [
  '~/.ssh/id_rsa',
  '~/.ssh/id_ecdsa',
  '~/.ssh/id_ed25519',
  '~/.aws/credentials',
  '~/.git-credentials',
  '~/.claude/.credentials.json',
  '~/.gatelog/key.json',
  '~/.gatelog/credentials.json',
];

export const setup: Setup = {
  settingsFile: (scope, folders) => settingsFiles(folders)[scope],
  lenientJson: false,
  hookEntry: ({ name, guarded }, command) => ({
    type: 'command',
    command,
    ...(name === 'SessionEnd' && { timeout: SESSION_END_SECONDS }),
    // On a prompt this would lock the person out.
    ...(guarded && { onFailure: 'block' }),
  }),
  listItems: { 'permissions.deny': CREDENTIAL_FILES.map((path) => `Read(${path})`) },
  diagnose,
  guidance,
};
