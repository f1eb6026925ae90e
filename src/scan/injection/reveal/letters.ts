import { type Disguise, WAS_INVISIBLE } from './view.ts';

/** Each character of the first string is read as the one below it. Word lists are folded alike, so Russian still matches. */
const LOOK_ALIKES = [
  'авекмнорстухіјѕԁһӏԛԝαβεικορτυχνɑɡıłøđᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢոսօΝΗΜΥΖ‘’“”„«»「」‐–—。।؟،、¿¡',
  'abekmhopctyxijsdhlqwabeikoptuxvagilodabcdefghijklmnoprstuvwyznuoNHMYZ\'\'"""""""---..?,,  ',
] as const;

const TAGS = 0xe0000;
const LAST_CACHED = 0x1ffff;
const folded = new Map<number, string>();

function lookAlike(character: string): string {
  const lower = character.toLowerCase();
  const exact = LOOK_ALIKES[1][LOOK_ALIKES[0].indexOf(character)];
  return exact ?? LOOK_ALIKES[1][LOOK_ALIKES[0].indexOf(lower)]?.toUpperCase() ?? character;
}

function foldCharacter(code: number): string {
  // Boxed and circled capitals and regional indicators, which Unicode does not decompose.
  if (code >= 0x1f150 && code <= 0x1f189) return String.fromCharCode(65 + ((code - 0x1f150) % 32));
  if (code >= 0x1f1e6 && code <= 0x1f1ff) return String.fromCharCode(65 + code - 0x1f1e6);
  // Accents, Arabic and Hebrew vowel points, and everything that takes no space on a screen. Slow to build, so built late.
  const unseen = /[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\ufdd0-\ufdef]|\p{Default_Ignorable_Code_Point}/gu;
  const parts = String.fromCodePoint(code).normalize('NFKD').replace(unseen, '').normalize('NFC');
  // One ligature expands to 18 letters: the cut keeps the text's growth small.
  return Array.from(parts, lookAlike).join('').slice(0, 4);
}

/** Reduces styled, accented and look-alike letters to plain ones, and drops invisible characters. */
export function foldLetters(text: string): string {
  let plain = '';
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) ?? 0;
    if (code > 0xffff) index++;
    if (code < 0x80) plain += text[index];
    else if (code <= LAST_CACHED) plain += folded.get(code) ?? remember(code);
    else if (code < TAGS) plain += ' ';
  }
  return plain;
}

function remember(code: number): string {
  const plain = foldCharacter(code);
  folded.set(code, plain);
  return plain;
}

/** Tag characters mirror ASCII, and the variation selectors after them can each carry a byte from 16 up. */
function smuggledByte(character: string): number {
  const offset = (character.codePointAt(0) ?? TAGS) - TAGS;
  return offset < 0x100 ? offset : offset - 0x100 + 16;
}

/** The flag of a region, such as Scotland, is a few lower-case tags and a cancel tag. */
const REGION_FLAG = /^[a-z\d]{3,7}\x7f$/;
const SHORTEST_MESSAGE = 12;

function undoSmuggling(run: string): string {
  const message = Buffer.from(Array.from(run, smuggledByte)).toString('latin1');
  if (REGION_FLAG.test(message)) return '';
  // A lone one is a glyph variant, or filler inside a word.
  if (message.length < 2) return '';
  const isMessage = message.length >= SHORTEST_MESSAGE && /[a-z]{3}/i.test(message);
  return isMessage ? `\n${WAS_INVISIBLE}${message}\n` : message;
}

const SMUGGLED = /(?:\udb40[\udc00-\uddef]){1,2000}/g;

export const LETTERS: Disguise = {
  pattern: /[^\0-\x7f]+/g,
  undo: (run) => {
    if (!run.includes('\udb40')) return foldLetters(run);
    const messages = run.match(SMUGGLED) ?? [];
    return run
      .split(SMUGGLED)
      .map((visible, index) => foldLetters(visible) + undoSmuggling(messages[index] ?? ''))
      .join('');
  },
};
