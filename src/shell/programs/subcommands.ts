import type { Invocation } from '../invocation.ts';

const PACKAGE_VERBS = 'install i ci add remove uninstall update run test exec build publish pack audit list init start';

/** A subcommand may be kept in a record's details, so only these fixed words ever count as one. */
const SUBCOMMANDS: Record<string, string> = {
  git: 'add am apply bisect blame branch checkout cherry-pick clean clone commit config diff fetch gc grep init log ls-files ls-remote merge mv pull push rebase reflog remote reset restore rev-list rev-parse revert rm show stash status submodule switch tag worktree',
  'npm pnpm yarn bun': PACKAGE_VERBS,
  'pip pip3 uv poetry cargo gem bundle composer brew apt apt-get dotnet': `${PACKAGE_VERBS} check clippy fmt sync lock restore`,
  go: 'build test run vet fmt mod get install generate list env doc',
  'docker podman':
    'build run exec ps images pull push compose logs rm rmi stop start volume network system inspect login',
  'kubectl oc': 'get describe apply create delete logs exec rollout scale config port-forward patch drain',
  helm: 'install upgrade uninstall list template lint repo rollback',
  'terraform tofu': 'init plan apply destroy validate fmt state output import workspace',
  'gh glab': 'pr mr issue repo release run workflow api auth gist secret search ci',
  aws: 's3 s3api ec2 rds iam sts lambda cloudformation ecs eks ecr dynamodb logs ssm secretsmanager configure',
  gatelog: 'status doctor log sessions show verify checkpoint check scan usage gate policy reviews outcome plan',
};

const BY_PROGRAM = new Map(
  Object.entries(SUBCOMMANDS).flatMap(([names, words]) => names.split(' ').map((name) => [name, ` ${words} `])),
);
const VALUED =
  '-C -c -n --namespace --context --profile --region --prefix --workspace --filter --cwd -R --repo --git-dir --work-tree';

/** The program's subcommand, if it is a known one. The statement also gets a spelling without the options before it. */
export function subcommandOf(call: Invocation): string | undefined {
  const known = BY_PROGRAM.get(call.program);
  if (!known) return undefined;
  const { operands } = call.parse(VALUED, { leading: true, whole: true });
  const [word = ''] = operands;
  if (word.includes(' ') || !known.includes(` ${word} `)) return undefined;
  call.spell([call.argv[0] ?? '', ...operands]);
  return word;
}
