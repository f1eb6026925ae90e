import type { Statement } from '../../event/effect.ts';
import { OWN_COMMAND } from '../own-calls.ts';

/** Programs whose every change shows as an effect on a file, so that those effects can be judged in their place. */
const KNOWN = new Set(
  (
    'ls cat head tail wc grep egrep fgrep rg ag find fd tree stat file du df pwd cd pushd popd echo printf true false : ' +
    'test [ [[ which type whoami id uname basename dirname realpath readlink sort uniq cut tr nl tac rev column comm ' +
    'diff cmp jq sed awk seq sleep ps printenv md5sum sha1sum sha256sum shasum od xxd strings read export set unset exit ' +
    'base64 cksum fold hexdump less more paste join expr yq lsof pgrep uptime free nproc groups ' +
    'mkdir rmdir touch cp mv rm ln chmod tee'
  ).split(' '),
);

/** The second file that these are given is their output. */
const SECOND_FILE = / (?!\d+ )(?:-|[^-\s]\S*)(?: -\S+)* (?!\d+(?: |$))[^-\s]/;

/** Options and scripts through which one of those runs another program, or writes where no effect shows it. */
const MORE_THAN_KNOWN: Record<string, RegExp> = {
  rg: / --(pre|hostname-bin)\b/,
  ag: / --pager\b/,
  fd: / (-\w*[xX]|--exec)/,
  find: / -f(print|ls)/,
  sort: / --compress-program\b/,
  tree: / -\w*o\b/,
  xxd: new RegExp(` -r\\b|${SECOND_FILE.source}`),
  uniq: SECOND_FILE,
  base64: / (-\w*o|--output)/,
  less: / [-+]/,
  yq: / (-\w*[is]|--in-?place|--split-exp)/,
  awk: /\bsystem\b|\bprintf?\b[^;}]*[|>]|\| *getline| -[fi] /,
  sed: /[\s;{}\d$/][gpiI]*[wWe](\s|;|$)| -f /,
};

const LOOKING = [
  /^git (status|diff|log|show|blame|grep|ls-files|ls-tree|ls-remote|rev-parse|rev-list|describe|shortlog|cat-file|merge-base|check-ignore|show-ref|for-each-ref|name-rev|diff-tree|count-objects|remote (get-url|show)|stash (list|show)|worktree list|config (--get|--list|-l))( |$)/,
  /^git (branch|tag|remote|reflog)( (-[arvl]+|--(list|all|show-current|merged|no-merged)))*$/,
  /^git ((branch|tag) (--list|-l|--contains)( [^-\s]\S*)*|reflog( show)?( -n)?( -?\d+)?|config( --(global|local))? \w+\.[\w.-]+)$/,
  /^command -[vV] /,
  /^gh (pr|issue|run|release|repo|workflow) (view|list|status|checks|diff)( |$)/,
  /^(kubectl (get|describe|logs)|docker (ps|images|logs|inspect)|npm (ls|view|outdated))( |$)/,
  /^(date( -[uIR]\w*)*( \+.*)?|env|hostname)$/,
  /^(node|npm|pnpm|yarn|python3?|pip3?|go|cargo|ruby|java|git|docker) (--version|version)$/,
  OWN_COMMAND,
];
const MORE_THAN_LOOKING = / (--output|--ext-diff|--open-files-in-pager|--upload-pack|-O)|^git( -C \S+)? -c /;

/** Whether a statement does nothing besides its effects on files. A program that is not known may do anything. */
export function onlyLooks({ argv, forms, remote }: Statement, program: string): boolean {
  // A path may lead to the agent's own program of that name.
  const isImpostor = /^(?!\/(usr\/)?(local\/)?bin\/).*\//.test(argv[0] ?? '') && !program.startsWith('gatelog');
  if (remote || isImpostor) return false;
  if (KNOWN.has(program)) return !MORE_THAN_KNOWN[program]?.test(forms.at(-1) ?? '');
  return (
    forms.some((form) => LOOKING.some((each) => each.test(form))) && !forms.some((form) => MORE_THAN_LOOKING.test(form))
  );
}
