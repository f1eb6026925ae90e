import { type Client, destroys, publishes, reveals } from './client.ts';

/** Infrastructure as code. */
export const PROVISIONERS: Client[] = [
  {
    names: 'terraform tofu terragrunt tflocal',
    family: 'infrastructure',
    valued: '-var -var-file -target --working-dir --terragrunt-working-dir',
    rows: [
      destroys(
        'managed infrastructure',
        /^((run-all|run|stack) )*(destroy(-all)? |apply (.* )?--?(destroy(=true)?|replace\S*) )/,
        [
          'tofu -chdir=infra destroy',
          'terraform apply -destroy',
          'terraform apply -replace=aws_db_instance.main',
          'terragrunt run-all destroy',
        ],
        ['terraform plan -destroy', 'terraform destroy -help'],
      ),
      destroys(
        'the record of infrastructure',
        /^(state (rm |push .*-force )|workspace delete |force-unlock )/,
        ['terraform state rm aws_db_instance.main', 'terraform workspace delete prod'],
        ['terraform state list'],
      ),
      publishes('infrastructure', /^(run-all )?apply /, ['terraform apply plan.out'], ['terraform validate']),
    ],
  },
  {
    names: 'pulumi',
    family: 'infrastructure',
    valued: '-s --stack -C --cwd',
    rehearsals: '--preview-only',
    rows: [
      destroys(
        'managed infrastructure',
        /^(destroy|down|dn|stack (rm|remove)|state delete) /,
        ['pulumi -s prod down', 'pulumi stack rm prod'],
        ['pulumi destroy --preview-only'],
      ),
      reveals('the secrets of a stack', /--show-secrets /, ['pulumi config --show-secrets'], ['pulumi config']),
      publishes('infrastructure', /^(up|update) /, ['pulumi up --yes'], ['pulumi preview']),
    ],
  },
  {
    names: 'cdk aws-cdk cdktf serverless sls sst sam azd copilot amplify ampx eb kamal chalice zappa waypoint juju',
    family: 'infrastructure',
    valued: '--profile --stage -s --region -c --context -a --app -d',
    rows: [
      destroys(
        'a deployed stack',
        /^((app|env|svc|sandbox) )?(destroy(-\w+)?|remove|delete|down|terminate|undeploy) /,
        ['cdk destroy --all', 'sls remove --stage prod', 'sam delete', 'azd down', 'eb terminate prod'],
        ['cdk synth'],
      ),
      publishes('a stack', /^(svc )?(deploy|up) /, ['cdk deploy'], ['cdk diff']),
    ],
  },
  {
    names: 'aws-nuke cloud-nuke',
    family: 'infrastructure',
    rows: [
      destroys(
        'a whole account',
        /--no-dry-run |^aws /,
        ['aws-nuke run --no-dry-run', 'cloud-nuke aws'],
        ['cloud-nuke inspect-aws'],
      ),
    ],
  },
];
