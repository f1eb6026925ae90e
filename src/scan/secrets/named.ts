import { isReference, type Secret, unquoted } from './secret.ts';

/** The end of a name that announces a secret, up to its value: `_TOKEN=`, `password": `, `secret_key => `. */
const ANNOUNCED =
  /(?:pass(?:word|wd|phrase|code)?|pwd?|secrets?|token|key(?:_base)?|credentials?|auth(?:orization)?|cookie|sig(?:nature)?|session_?id)(?:_(?:\d{1,2}|prod|production|live|dev|staging|test|old|new|value))?(?:\\?["'`]\]?)?[ \t]{0,40}(=>|:=|=(?!=)|:(?!:)|>(?=[^\s<>]{1,200}<\/))[ \t]{0,40}/gi;

const NAME_BEFORE = /[\w.-]{0,80}$/;
const LAST_WORD = String.raw`(?:_(?:\d+|prod|production|live|dev|staging|test|old|new|value))?$`;
const SECRET_NAME = new RegExp(
  `(?:password|passwd|passphrase|passcode|secrets?|token|credentials?|(?:^|_)(?:pass|pw|auth|authorization|cookie)|_pwd|(?:api|app|access|account|admin|auth|client|deploy|encryption|license|master|private|secret|service|shared|signing|subscription|role)_?key(?:_base)?)${LAST_WORD}`,
);
/** Tokens that page through a list or that a parser reads, and keys that are meant to be seen. */
const OPEN_NAME =
  /(?:^|_)(?:(?:page|next|continuation|sync|eos|bos|pad|unk)_token|pub(?:lic|lishable)?_\w*key|cache_key)$/;
const QUERY_NAME = /^(?:key|pwd|session_?id|(?:.*_)?sig(?:nature)?)$/;

const QUOTED = /"(?:[^"\\\n]|\\.){0,4000}"|'[^'\n]{0,4000}'|`[^`\n]{0,4000}`/y;
const BARE = /(?:[^\s"'`\\<]|\\[^\s"'nr]){1,4000}/y;
const QUERY_VALUE = /[^\s"'`\\<>&#)]{1,4000}/y;
const COOKIES = /[^\n\r"'`\\]{1,4000}/y;
const SCHEME = /(?:\\?["'`])?(?:bearer|basic|token|bot|digest|negotiate|api-?key)[ \t]{1,4}|\\"/iy;

function at(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

const snakeCase = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();

function announcesSecret(name: string, inQuery: boolean): boolean {
  const words = snakeCase(name);
  if (OPEN_NAME.test(words)) return false;
  return SECRET_NAME.test(words) || /^[A-Z\d_]+_KEY$|^Pwd$/.test(name) || (inQuery && QUERY_NAME.test(words));
}

/** An unquoted value ends where the list, call or statement around it goes on. */
const bareValue = (text: string, index: number): string | undefined =>
  at(BARE, text, index)?.replace(/;[A-Z][\w ]{0,40}=.*|(?<![,;)}\]])[,;)}\]]{1,20}$/, '');

/** Code that computes or declares a value, where a setting would state one. */
const CODE =
  /^(?:[A-Za-z_$][\w$?!]{0,80}(?:\.[A-Za-z_$][\w$?!]{0,80}){0,8}[([]|[([{|>]|(?:true|false|null|none|nil|undefined|string|str|new|await)$|(?:this|self|process|os|env|config|settings|options|opts|args|req|secrets|var)\.)/i;

/** Values that are given to a secret's name: in assignments, settings, headers and query strings. */
export function* namedValues(text: string): Generator<Secret> {
  let covered = 0;
  for (const { 0: lead, 1: operator, index } of text.matchAll(ANNOUNCED)) {
    if (index < covered) continue;
    const prefix = NAME_BEFORE.exec(text.slice(Math.max(0, index - 80), index))?.[0] ?? '';
    const before = text[index - prefix.length - 1] ?? '';
    const name = prefix + (/^\w+/.exec(lead)?.[0] ?? '');
    const inQuery = operator === '=' && (before === '?' || before === '&');
    // `src/token:12` is a place in a file, and `iam:role/secret:name` a resource.
    if (!announcesSecret(name, inQuery) || (before === '/' && operator === ':')) continue;

    const from = index + lead.length;
    // `TOKEN= next` is empty: the word after the space is no value.
    if (operator === '=' && /\w=[ \t]/.test(lead)) continue;
    const start = from + (at(SCHEME, text, from)?.length ?? 0);
    const quoted = at(QUOTED, text, start);
    const cookies = operator === ':' && /cookie$/i.test(name);
    const plain = inQuery ? at(QUERY_VALUE, text, start) : cookies ? at(COOKIES, text, start) : bareValue(text, start);
    const value = quoted ?? plain ?? '';
    const span = unquoted(value, start + value.length);
    covered = span.end;
    if (isReference(text.slice(span.start, span.end)) || (!quoted && CODE.test(value))) continue;
    const header = cookies || /authorization$/i.test(name);
    yield { kind: inQuery ? 'query-value' : header ? 'header' : 'assignment', name, ...span };
  }
}
