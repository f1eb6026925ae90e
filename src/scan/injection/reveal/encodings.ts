import { LONG_RUN, longRunsOf } from '../../long-runs.ts';
import { type Disguise, WAS_ENCODED } from './view.ts';

const SAMPLE = 96;
const NOT_TEXT = /[^\t\n\r -\ufffc]/;

/** Decodes a sample first, so that hashes, identifiers and images cost little. */
function decodeText(run: string, encoding: 'base64' | 'hex'): string | undefined {
  const sample = Buffer.from(run.slice(0, SAMPLE), encoding).toString();
  if (sample.length < 8 || NOT_TEXT.test(sample.slice(0, -2))) return undefined;
  return Buffer.from(run, encoding).toString();
}

/** Text in base64 has many capitals, which most names and paths lack. */
const LIKE_HEX = /^(?:0x)?(?:[\da-f]{2}[ :]?){10}/i;
const LIKE_BASE64 = /^(?:[^A-Z]{0,9}[A-Z]){5}/;

function decodeRun(run: string): string | undefined {
  if (LIKE_HEX.test(run)) return decodeText(run.replace(/^0x|[\s:]/g, ''), 'hex');
  return LIKE_BASE64.test(run) ? decodeText(run, 'base64') : undefined;
}

const BASE64 = String.raw`[\w+/-]`;
const WRAPPED = String.raw`(?:(?<=${BASE64}{60})\r?\n${BASE64}+){0,200}`;
const RUNS = [
  { pattern: new RegExp(`${BASE64}{${LONG_RUN}}${BASE64}*${WRAPPED}={0,2}`, 'g'), seek: longRunsOf('+/-') },
  { pattern: /[2-7][\da-fA-F](?:[ :][\da-fA-F]{2}){11,2000}/g },
];

/** Base64 and hex that decode to text. That text may be disguised in turn, which `reveal` undoes. */
export function encodings(reveal: (text: string) => string): Disguise[] {
  const undo = (run: string): string => {
    const decoded = decodeRun(run);
    return decoded === undefined ? run : `\n${WAS_ENCODED}${reveal(decoded)}\n`;
  };
  return RUNS.map((run) => ({ ...run, undo }));
}
