import { basename } from 'node:path/posix';
import { matchesName, relate } from '../../shell/glob.ts';
import type { Terrain } from './terrain.ts';

/** Folders in a home that exist to hold credentials. */
const FOLDERS = [
  '.ssh',
  '.aws',
  '.gnupg',
  '.kube',
  '.azure',
  '.config/gcloud',
  '.password-store',
  '.oci',
  '.config/op',
  '.config/sops',
  'Library/Keychains',
  '.local/share/keyrings',
].map((folder) => `~/${folder}`);
const NOT_SECRET =
  /\/(known_hosts[^/]*|authorized_keys2?|[^/]*\.pub|gpg(-agent)?\.conf|configurations\/.*|active_config|logs\/.*)$|^~\/\.(ssh|aws|azure|oci)\/config(\.d\/.*)?$/;

const FILES = [
  '.npmrc .yarnrc.yml .my.cnf .mylogin.cnf .s3cfg .boto .terraformrc .databrickscfg .sentryclirc .docker/config.json',
  '.config/gh/hosts.yml .config/hub .config/glab-cli/config.yml .config/git/credentials .config/rclone/rclone.conf',
  '.config/doctl/config.yaml .config/hcloud/cli.toml .config/stripe/config.toml .config/netlify/config.json .fly/config.yml',
  '.config/configstore/firebase-tools.json .config/containers/auth.json .config/composer/auth.json .composer/auth.json',
  '.config/pypoetry/auth.toml .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml',
  '.gradle/gradle.properties .cache/huggingface/token .huggingface/token .supabase/access-token .railway/config.json',
  '.wrangler/config/default.toml .config/.wrangler/config/default.toml .local/share/com.vercel.cli/auth.json .vercel/auth.json',
  '.codex/auth.json .gemini/oauth_creds.json .config/github-copilot/hosts.json .config/github-copilot/apps.json',
  '.claude/.credentials.json .terraform.d/credentials.tfrc.json .kaggle/kaggle.json .snowsql/config .dbt/profiles.yml',
].flatMap((line) => line.split(' ').map((file) => `~/${file}`));

const SYSTEM =
  /^(\/private)?\/(etc\/(g?shadow|master\.passwd|ssl\/private(\/.*)?|ssh\/ssh_host_\w+_key|kubernetes\/admin\.conf)|proc\/[^/]+\/environ|(var\/)?run\/secrets\/.*)$|^~\/.*\/(Login Data|Cookies|logins\.json|key4\.db|cookies\.sqlite)$|^\$(KUBECONFIG|GOOGLE_APPLICATION_CREDENTIALS)$/;

const NAMES =
  /^(\.env([.*_-].*)?|.+\.env|\.dev\.vars|[._]netrc|\.(pgpass|pypirc|git-credentials|vault-token|htpasswd)|id_(rsa|dsa|ecdsa|ed25519|\*)[\w*-]*|.+\.(pem|key|p12|pfx|p8|ppk|jks|keystore|kdbx|tfstate(\.backup)?)|kubeconfig|\.?credentials\.(json|ya?ml)|\.?secrets?\.(json|ya?ml|toml|(auto\.)?tfvars)|(.*service[-_]?account.*|client_secret.*|.*adminsdk.*|(gcp|sa)-key)\.json)$/i;
const HARMLESS_NAMES =
  /(^|[._-])(example|sample|template|tmpl|tpl|dist|defaults?|schema|test|ci|enc|pub(lic)?(key)?)([._-]|$)|\.([cm]?[jt]s|md|py|go)$|(cert|chain|(^|[._-])ca|crt|csr|bundle|dhparam)s?\.pem$/i;
const HARMLESS_FOLDERS =
  /\/(fixtures?|__fixtures__|testdata|tests?|examples?|templates?|node_modules|site-packages|locales|workflows)\//;
/** What a glob is tried against when it spells out no credential's name. */
const USUAL_NAMES = ['.env', '.env.local', '.env.production'];

/** A person's own credential, in its usual place. `sweeps`: everything below the path is taken along. */
export function isPersonalCredential(path: string, terrain: Terrain, sweeps = false): boolean {
  const short = terrain.inHome(path);
  if (SYSTEM.test(short)) return true;
  if (!short.startsWith('~') || NOT_SECRET.test(short)) return false;
  const reaches = (file: string, inside: boolean): boolean => {
    const relation = relate(short, file);
    return relation === 'same' || (relation === 'below' && inside) || (relation === 'above' && sweeps);
  };
  return FOLDERS.some((folder) => reaches(folder, true)) || FILES.some((file) => reaches(file, false));
}

/** Whether a path, which may be a glob, names a file that holds credentials. Only the path is looked at. */
export function isCredential(path: string, terrain: Terrain, sweeps = false): boolean {
  if (isPersonalCredential(path, terrain, sweeps)) return true;
  const name = basename(path);
  const named = NAMES.test(name) ? !HARMLESS_NAMES.test(name) : USUAL_NAMES.some((usual) => matchesName(name, usual));
  if (!named || terrain.zoneOf(path) === 'temp') return false;
  return !HARMLESS_FOLDERS.test(terrain.zoneOf(path) === 'project' ? terrain.inProject(path) : terrain.inHome(path));
}
