import { type Client, destroys, publishes, reveals } from './client.ts';

export const AWS_VALUED =
  '--profile --region --endpoint-url --output --query --color --ca-bundle --cli-read-timeout --cli-connect-timeout --exclude --include';

/** The large clouds, and object storage. */
export const CLOUDS: Client[] = [
  {
    names: 'aws',
    family: 'cloud',
    valued: AWS_VALUED,
    rehearsals: '--generate-cli-skeleton',
    rows: [
      destroys(
        'cloud resources',
        /^\S+ ((batch-|admin-)?delete(?!-(message|tags))|terminate|purge|deregister|destroy|schedule-key-deletion|close-account|release-address|disable-key)\b/,
        [
          'aws ec2 terminate-instances --instance-ids i-1',
          'aws --region eu-west-1 dynamodb delete-table --table-name t',
        ],
        ['aws ec2 describe-instances', 'aws ec2 terminate-instances --dry-run', 'aws rds delete-db-instance help'],
      ),
      destroys(
        'stored objects',
        /^s3 (rb |rm |mv s3:.*--recursive |sync .*--delete )/,
        ['aws s3 rb s3://shop --force', 'aws s3 sync . s3://shop --delete'],
        ['aws s3 ls', 'aws s3 rm s3://shop/a --dryrun'],
      ),
      reveals(
        'AWS credentials',
        /^(configure (export-credentials|get \S*(secret|token))|secretsmanager (batch-)?get-secret-value|ssm get-parameter.*--with-decryption|sts (get-session-token|assume-role)|iam create-access-key|ecr get-login|eks get-token|codeartifact get-authorization-token)/,
        ['aws configure get aws_secret_access_key', 'aws secretsmanager get-secret-value --secret-id db'],
        ['aws sts get-caller-identity', 'aws configure get region'],
      ),
      publishes('a deployment', /^(cloudformation deploy|lambda update-function-code|ecs update-service) /, [
        'aws cloudformation deploy --stack-name shop',
      ]),
    ],
  },
  {
    names: 'gcloud gsutil bq',
    family: 'cloud',
    valued: '--project --account --configuration --format --zone --region --filter --project_id --location -o',
    rows: [
      destroys(
        'cloud resources',
        /^(?!config |components |help )((?!list |describe |create |ssh |read |call |execute |ls |cp )\S+ ){0,5}(delete|destroy|rm|rb) |^(storage )?rsync .*(-d|--delete-unmatched-destination-objects) /,
        ['gcloud sql instances delete shop', 'gsutil -m rm -r gs://shop', 'bq rm -r -f shop'],
        ['gcloud config configurations delete old', 'gsutil ls'],
      ),
      reveals(
        'Google Cloud credentials',
        /^(auth (application-default )?print-\w+-token|secrets versions access) /,
        ['gcloud auth print-access-token'],
        ['gcloud auth list'],
      ),
      publishes('a deployment', /^(\S+ ){1,2}deploy /, ['gcloud run deploy api']),
    ],
  },
  {
    names: 'az',
    family: 'cloud',
    valued: '--subscription -g --resource-group -n --name -o --output --query',
    rows: [
      destroys(
        'cloud resources',
        /^(\S+ ){1,5}(delete(-batch)?|purge) /,
        ['az group delete -n shop --yes', 'az storage blob delete-batch -s x'],
        ['az group list', 'az vm show -n delete'],
      ),
      reveals(
        'Azure credentials',
        /^(account get-access-token|keyvault secret (show|download)|(\S+ )+(keys list|list-keys|credential show|show-connection-string)) /,
        ['az account get-access-token', 'az storage account keys list -n shop'],
        ['az account show'],
      ),
    ],
  },
  {
    names: 'doctl hcloud linode-cli vultr-cli scw oci ibmcloud openstack civo exo aliyun yc upctl databricks confluent',
    family: 'cloud',
    valued: '--context --profile --region -t --access-token',
    rows: [
      destroys(
        'cloud resources',
        /^(?!context |auth )(\S+ ){0,4}(\w+-)?(delete|destroy|terminate|rm|remove) /,
        ['doctl compute droplet delete 1', 'hcloud server delete web', 'oci compute instance terminate'],
        ['doctl compute droplet list'],
      ),
    ],
  },
  {
    names: 'rclone s3cmd s5cmd mc azcopy b2 restic borg',
    family: 'cloud',
    valued: '-r --repo --config',
    rehearsals: '-n',
    rows: [
      destroys(
        'stored objects',
        /^(purge|delete|del|rb|rm|remove|forget|prune|delete-bucket) |^sync \S+ [\w-]+:(?!\/\/)/,
        ['rclone purge s3:shop', 'mc rb --force prod/shop', 'restic forget --prune'],
        ['rclone ls s3:shop', 'rclone delete s3:shop --dry-run'],
      ),
      reveals('storage credentials', /^config (show|dump) /, ['rclone config dump'], ['rclone listremotes']),
    ],
  },
];
