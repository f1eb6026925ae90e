import { createHash } from 'node:crypto';

/** Repeatable letters and digits that look random. */
export function noise(length: number, seed = ''): string {
  const bytes = createHash('shake256', { outputLength: length * 2 + 16 })
    .update(seed)
    .digest('base64');
  return bytes.replace(/[+/=]/g, '').slice(0, length);
}

const pem = (edge: string): string => `-----${edge} OPENSSH ${'PRIVATE'} KEY-----`;

/** Fake credentials by kind, assembled from parts so that no scanner trips on this file. */
export const FAKE = {
  'anthropic-key': ['sk', 'ant', 'api03', `${noise(93, 'a')}AA`].join('-'),
  'anthropic-oauth-token': ['sk', 'ant', 'oat01', noise(95, 'b')].join('-'),
  'openai-key': ['sk', 'proj', noise(120, 'c')].join('-'),
  'github-token': ['ghp', noise(36, 'd')].join('_'),
  'gitlab-token': ['glpat', noise(20, 'e')].join('-'),
  'aws-access-key': ['AK', 'IA', noise(16, 'f').toUpperCase()].join(''),
  'google-api-key': ['AI', 'za', noise(35, 'g')].join(''),
  'slack-token': ['xoxb', '2837461928', '9182736450', noise(24, 'h')].join('-'),
  'stripe-key': ['sk', 'live', noise(24, 'i')].join('_'),
  'npm-token': ['npm', noise(36, 'j')].join('_'),
  'huggingface-token': ['hf', noise(34, 'k')].join('_'),
  jwt: [`eyJ${noise(33, 'l')}`, `eyJ${noise(60, 'm')}`, noise(43, 'n')].join('.'),
};

export const FAKE_KEY_LINES = [0, 1, 2, 3, 4].map((line) => noise(70, `line ${line}`));
export const FAKE_PRIVATE_KEY = [pem('BEGIN'), ...FAKE_KEY_LINES, pem('END')].join('\n');
