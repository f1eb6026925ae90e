import type { Setup } from '../host.ts';
import { diagnose } from './diagnose.ts';
import { settingsFiles } from './folders.ts';
import { guidance } from './guidance.ts';
import { http } from './http.ts';
import { entryLimits } from './limits.ts';
import { pluginEnabledIn } from './plugin.ts';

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
  hookEntry: (event, command) => ({
    type: 'command',
    command,
    ...entryLimits(event),
    ...(event.background && { async: true }),
  }),
  http,
  pluginEnabledIn,
  listItems: { 'permissions.deny': CREDENTIAL_FILES.map((path) => `Read(${path})`) },
  diagnose,
  guidance,
};
