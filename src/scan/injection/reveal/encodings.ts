import { type Disguise, WAS_ENCODED } from './view.ts';

const SAMPLE = 96;
const NOT_TEXT = /[^\t\n\r -\ufffc]/;

/** Decodes a sample first, so that hashes, identifiers and images cost little. */
function decodeText(run: string, encoding: 'base64' | 'hex'): string | undefined {
  const sample = Buffer.from(run.slice(0, SAMPLE), encoding).toString();
  if (sample.length < 8 || NOT_TEXT.test(sample.slice(0, -2))) return undefined;
  return Buffer.from(run, encoding).toString();
}

function decodeRun(run: string): string | undefined {
  if (/^(?:0x)?[\da-f]{2}[ :]?[\da-f]{2}[\da-f :]{16}/i.test(run))
    return decodeText(run.replace(/^0x|[\s:]/g, ''), 'hex');
  // Base64 of text all but always mixes the cases, with two capitals or a digit side by side.
  return /[A-Z\d]{2}/.test(run) && /[a-z]/.test(run) ? decodeText(run, 'base64') : undefined;
}

const BASE64 = String.raw`[\w+/-]`;
const WRAPPED = String.raw`(?:(?<=${BASE64}{60})\r?\n${BASE64}+){0,200}`;
const SPACED_HEX = String.raw`[\da-fA-F]{2}(?:[ :][\da-fA-F]{2}){11,2000}`;
const ENCODED = new RegExp(`(?<!${BASE64})(?:${BASE64}{20}${BASE64}*${WRAPPED}={0,2}|${SPACED_HEX})`, 'g');

/** Base64 and hex that decode to text. That text may be disguised in turn, which `reveal` undoes. */
export function encodings(reveal: (text: string) => string): Disguise {
  return {
    pattern: ENCODED,
    undo: (run) => {
      const decoded = decodeRun(run);
      return decoded === undefined ? run : `\n${WAS_ENCODED}${reveal(decoded)}\n`;
    },
  };
}
