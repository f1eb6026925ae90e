import type { Access } from '../access.ts';
import { Args } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { wholeEnvironment } from './builtins.ts';
import { someOf } from './readers.ts';

const GREP_VALUED =
  '-e -f -m -A -B -C -d -D --regexp --file --max-count --include --exclude --exclude-dir --context --after-context --before-context';
const RG_VALUED = `${GREP_VALUED} -g -t -T -j -M -r --glob --iglob --type --type-not --max-depth --replace --sort --color`;
const SECRET_WORDS = /secret|token|passw|credential|(^|[_|(]|api|access)key/i;
const PLAIN_SETTING =
  /^(NEXT_PUBLIC_\w*|(\w+_)?(PORT|HOST|ENV|DEBUG|LEVEL|REGION|MODEL?|ENABLED|NAME|VERSION|(API|APP|BASE|SITE)_URL))$/;
/** A substitution that drops all after the equals sign of every line, such as `s/=.+/=hidden/`. */
const MASKS_VALUES = /(^|;)\s*s(.)\^?(\((\.|\[\^=\])[*+]=?\))?(\(?=\)?|(?<==\)))\.[*+]\$?\2([^&\\]|\\1)*$/;
const MAX_GLOBS = 32;

/** What a search of `path` reads, when globs select the files in it. */
export function searchTargets(access: Access, path: string, globs: string[]): string[] {
  const selecting = globs
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => {
      const [, before = '', list, after = ''] = /^([^{]*)\{([^}]*)\}(.*)$/.exec(glob) ?? [];
      return list === undefined
        ? glob.split(/[\s,]+/)
        : list.split(',', MAX_GLOBS).map((middle) => before + middle + after);
    });
  access.frame.trace.step(selecting.length);
  const isFile = access.frame.trace.disk.entry(access.locate(path).path)?.kind === 'file';
  return selecting.length && !isFile ? selecting.map((glob) => `${path}/**/${glob.replace(/^\*\*\//, '')}`) : [path];
}

/** What a pattern picks out of the environment or of a list of processes. */
function pickedBy(call: Invocation, pattern: string, text: string): string {
  const kinds = call.unknowns.sourcesOf(text).map(({ kind }) => kind);
  if (kinds.includes('process')) return call.unknowns.from({ kind: 'process', name: pattern });
  return kinds.includes('environment') && SECRET_WORDS.test(pattern)
    ? call.secret('the secrets in the environment')
    : '';
}

/** Whether a search shows only settings that hold no secret, as `^(PORT|NODE_ENV)=` does. */
function picksPlainSettings(args: Args, pattern: string): boolean {
  if (args.has('-v -f -z -A -B -C --invert-match --file --context --after-context --before-context')) return false;
  const names = (args.has('-i') ? pattern.toUpperCase() : pattern)
    .slice(0, 500)
    .replace(/[\^()=\\]/g, '')
    .split('|');
  return pattern.length < 500 && names.every((name) => PLAIN_SETTING.test(name));
}

function grep(call: Invocation): string {
  const walks = /^(rg|ag|ack)$/.test(call.program);
  const args = call.parse(walks ? RG_VALUED : GREP_VALUED);
  const given = args.has('-e -f --regexp --file --files');
  const pattern = given ? args.values('-e --regexp').join('|') : (args.operands[0] ?? '');
  const recursive = walks || args.has('-r -R --recursive');
  const named = args.operands.slice(given ? 0 : 1);
  const paths = named.length || !recursive || call.stdin ? named : ['.'];
  const targets = paths.flatMap((path) => searchTargets(call, path, args.values('--include -g --glob --iglob')));
  const text = targets.length ? targets.map((target) => call.read(target, { recursive })).join('') : call.stdin;
  if (args.has('-l -L --files --files-with-matches'))
    return paths.map((path) => `${path}/**/${call.unknowns.plain}\n`).join('');
  const namesOnly = args.has('-o --only-matching') && /^\^[^=.]*=?$|^\^\[\^[#=]+\][*+\\]*=?$/.test(pattern);
  if (namesOnly || args.has('-q -c --quiet --silent --count')) return call.unknowns.plain;
  if (picksPlainSettings(args, pattern)) return call.unknowns.derive(text, true);
  return someOf(call, text) + (args.has('-v') ? '' : pickedBy(call, pattern, text));
}

function sed(call: Invocation): string {
  // BSD's `-i ''` names an empty suffix.
  const args = new Args(
    call.args.filter(Boolean).map((arg) => arg.replace(/^(-[nEr]*i)\W.*/, '$1')),
    '-e -f -l --expression --file',
  );
  const given = args.has('-e -f --expression --file');
  const script = given ? args.values('-e --expression').join(';') : (args.operands[0] ?? '');
  const files = args.operands.slice(given ? 0 : 1);
  if (args.has('-i --in-place')) {
    for (const file of files) call.write(file, '', { change: 'edit' });
    return '';
  }
  const text = call.input(files);
  return MASKS_VALUES.test(script.slice(0, 200).replace(/\\(?=[()])/g, '')) ? call.unknowns.plain : someOf(call, text);
}

function awk(call: Invocation): string {
  const args = call.parse('-F -v -f -i');
  const script = args.has('-f') ? '' : (args.operands[0] ?? '');
  const files = args.operands.slice(args.has('-f') ? 0 : 1).filter((operand) => !/^\w+=/.test(operand));
  if (args.value('-i') === 'inplace') for (const file of files) call.write(file, '', { change: 'edit' });
  const text = call.input(files);
  for (const [, command = ''] of script.matchAll(/\bsystem\(\s*"([^"\\]*)"\s*\)/g)) call.shell(command);
  const namesOnly = args.value('-F') === '=' && script.includes('$1') && !/\$[02-9N]/.test(script);
  return namesOnly
    ? call.unknowns.plain
    : call.unknowns.derive(text) + pickedBy(call, /\/([^/]+)\//.exec(script)?.[1] ?? '', text);
}

function jq(call: Invocation): string {
  const words = [...call.args];
  const values: string[] = [];
  for (let at = 0; at < words.length; at++) {
    if (!/^--(arg|argjson|slurpfile|rawfile)$/.test(words[at] ?? '')) continue;
    const [option = '', , value = ''] = words.slice(at, at + 3);
    values.push(option.endsWith('file') ? call.read(value) : value);
    words.fill('', at, at + 3);
  }
  const args = new Args(words.filter(Boolean), '--indent -o -p -L');
  const [filter = '', ...files] = args.operands.slice(/^(e|eval)$/.test(args.operands[0] ?? '') ? 1 : 0);
  if (args.has('-i --inplace')) for (const file of files) call.write(file, '', { change: 'edit' });
  const environment = /^(env|\$ENV)$/.test(filter) ? wholeEnvironment(call) : '';
  const text = call.input(files) + values.join('') + environment;
  return args.has('-i --inplace') || /\b(keys|length|empty)\s*$/.test(filter)
    ? call.unknowns.plain
    : call.unknowns.derive(text);
}

/** Programs whose first operand is a pattern or a program, not a file. */
export const SEARCHES: Programs = {
  'grep egrep fgrep ggrep zgrep rg ag ack': grep,
  'sed gsed': sed,
  'awk gawk mawk nawk': awk,
  'jq yq gojq': jq,
};
