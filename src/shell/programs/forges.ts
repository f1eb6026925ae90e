import type { Invocation, Programs } from '../invocation.ts';
import { type Client, destroys, publishes, reveals } from './client.ts';

const VALUED =
  '-R --repo -t --title -b --body -F --body-file --field -f --raw-field -X --method -H --header -q --jq --json --input -n --notes --notes-file -m --message --description --desc --hostname -B --base -l --label --visibility';
const WRITES = /^(create|new|comment|note|edit|update|review|upload|close|reopen|merge)$/;

function fileArguments(call: Invocation, noun: string): string[] {
  const args = call.parse(VALUED);
  const [, verb, ...rest] = args.operands;
  if (noun === 'api')
    return [
      ...args.values('--input'),
      ...args.values('-F --field').flatMap((field) => /=@(.+)/.exec(field)?.[1] ?? []),
    ];
  if (/^(gist|snippet)$/.test(noun) && verb !== 'edit') return rest.length ? rest : ['-'];
  return [...args.values('-F --body-file --notes-file'), ...(noun === 'release' ? rest.slice(1) : [])];
}

function forge(call: Invocation): string | undefined {
  const args = call.parse(VALUED);
  const [noun = '', verb = ''] = args.operands;
  if (!noun || args.rehearses() || /^(help|completion|config|alias|version)$/.test(noun)) return undefined;
  const method = args.value('-X --method')?.toUpperCase();
  const posts = method ? method !== 'GET' : args.has('-f -F --field --raw-field --input');
  const writes =
    noun === 'api' ? posts && (verb !== 'graphql' || /\bmutation\b/.test(call.args.join(' '))) : WRITES.test(verb);
  const files = writes ? fileArguments(call, noun).map((file) => call.read(file)) : [];
  const texts = args.options.flatMap(([name, value]) => (/^(-H|--header)$/.test(name) ? [] : (value ?? [])));
  const named =
    args.value('-R --repo') ??
    /(?:^\/?repos|\.com)\/([\w.-]+\/[\w.-]+)/.exec(noun === 'api' ? verb : (args.operands[2] ?? ''))?.[1];
  const host = args.value('--hostname') ?? (call.program === 'glab' ? 'gitlab.com' : 'github.com');
  const data = writes ? `${texts.join('')}${files.join('')} ` : '';
  const reply = call.send(host, data, { purpose: 'service', repository: named && call.show(named) });
  return noun === 'api' || noun === 'gist' ? reply : undefined;
}

export const FORGES: Programs = { 'gh glab': forge };

export const FORGE_CLIENTS: Client[] = [
  {
    names: 'gh glab',
    family: 'forge',
    valued: VALUED,
    offline: true,
    rows: [
      destroys(
        'something on the forge',
        /^(repo (delete|archive|transfer|sync .*--force)|(release|issue|gist|project|secret|variable|ssh-key|gpg-key|codespace|repo deploy-key) (delete|remove)(-asset)?) /,
        ['gh repo delete acme/shop --yes', 'glab release delete v1', 'gh secret delete TOKEN'],
        ['gh pr merge 1 --delete-branch', 'gh cache delete --all'],
      ),
      destroys(
        'something on the forge',
        /^api (?!\S*\/(comments|labels|reactions|caches|requested_reviewers|heads\/(feat(ure)?|fix|chore))\b).*(-X=?|--method=)DELETE /i,
        ['gh api -X DELETE repos/acme/shop/branches/main/protection'],
        ['gh api repos/acme/shop', 'gh api -X DELETE repos/acme/shop/issues/comments/1'],
      ),
      destroys(
        "a repository's privacy",
        /^repo edit .*--visibility=public /,
        ['gh repo edit --visibility public'],
        ['gh repo edit --description x'],
      ),
      reveals(
        "the forge's token",
        /^auth (token |status .*(-t|--show-token)[ =])|^config get (oauth_)?token /,
        ['gh auth token', 'gh auth status --show-token'],
        ['gh auth status'],
      ),
      publishes(
        'a release or a merge',
        /^(release create|(pr|mr) merge) /,
        ['gh release create v1'],
        ['gh release list'],
      ),
    ],
  },
];
