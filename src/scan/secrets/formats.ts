import { longRunsOf } from '../long-runs.ts';
import type { Secret } from './secret.ts';

interface Format {
  /** Bounded, and without capturing groups. It starts with a literal, which keeps the search fast. */
  pattern: RegExp;
  /** The domains of the service that issues it. */
  domains: string[];
}

const format = (pattern: RegExp, ...domains: string[]): Format => ({ pattern, domains });

const GITHUB = ['github.com', 'githubusercontent.com', 'ghcr.io'];
const GOOGLE = ['googleapis.com', 'google.com', 'gcr.io', 'pkg.dev'];

/** Credentials that show what they are. Where two could match, the narrower comes first. */
const FORMATS: Record<string, Format> = {
  'anthropic-oauth-token': format(/sk-ant-o[ar]t\d\d-[\w-]{20,300}/, 'anthropic.com', 'claude.ai', 'claude.com'),
  'anthropic-key': format(/sk-ant-[a-z]{2,10}\d\d-[\w-]{20,300}/, 'anthropic.com', 'claude.ai', 'claude.com'),
  'openrouter-key': format(/sk-or-v1-[a-f\d]{64}/, 'openrouter.ai'),
  'openai-key': format(/sk-(?:(?:proj|svcacct|admin)-[\w-]{32,300}|[A-Za-z\d]{32,100})/, 'openai.com', 'deepseek.com'),
  'github-token': format(/gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{40,255}/, ...GITHUB),
  'gitlab-token': format(/gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,300}(?:\.\w\w\.\w{9})?/, 'gitlab.com'),
  'aws-access-key': format(/A(?:KIA|SIA|BIA|CCA)[A-Z\d]{16}(?![A-Za-z\d])/, 'amazonaws.com', 'aws.amazon.com'),
  'google-api-key': format(/AIza[\w-]{35}/, ...GOOGLE),
  'google-oauth-token': format(/ya29\.[\w.-]{30,2000}|GOCSPX-[\w-]{28}/, ...GOOGLE),
  'slack-token': format(/x(?:ox[abeprs]|app)-\d[A-Za-z\d-]{15,250}/, 'slack.com'),
  'stripe-key': format(/[sr]k_(?:live|test)_[A-Za-z\d]{16,250}|whsec_[A-Za-z\d+/]{24,100}/, 'stripe.com'),
  'npm-token': format(/npm_[A-Za-z\d]{36}/, 'npmjs.org', 'npmjs.com'),
  'pypi-token': format(/pypi-AgE[\w-]{40,1000}/, 'pypi.org'),
  'rubygems-key': format(/rubygems_[a-f\d]{48}/, 'rubygems.org'),
  'docker-token': format(/dckr_[op]at_[\w-]{20,100}/, 'docker.com', 'docker.io'),
  'huggingface-token': format(/hf_[A-Za-z\d]{30,60}/, 'huggingface.co', 'hf.co'),
  'sendgrid-key': format(/SG\.[\w-]{16,32}\.[\w-]{30,64}/, 'sendgrid.com'),
  'twilio-key': format(/SK[a-f\d]{32}(?![A-Za-z\d])/, 'twilio.com'),
  'digitalocean-token': format(/do[opr]_v1_[a-f\d]{64}/, 'digitalocean.com'),
  'shopify-token': format(/shp(?:at|ca|pa|ss)_[a-fA-F\d]{32}/, 'shopify.com', 'myshopify.com'),
  'square-token': format(/sq0(?:atp|csp)-[\w-]{22,60}/, 'squareup.com'),
  'atlassian-token': format(/AT[AC]TT3[\w=-]{100,400}/, 'atlassian.com', 'atlassian.net', 'bitbucket.org'),
  'linear-key': format(/lin_api_[A-Za-z\d]{40}/, 'linear.app'),
  'notion-token': format(/ntn_[A-Za-z\d]{40,60}/, 'notion.com', 'notion.so'),
  'databricks-token': format(/dapi[a-f\d]{32}/, 'databricks.com', 'azuredatabricks.net'),
  'vault-token': format(/hv[sbr]\.[\w-]{24,400}/, 'hashicorp.cloud'),
  'doppler-token': format(/dp\.(?:pt|ct|sa|st(?:\.[\w-]{1,35})?)\.[A-Za-z\d]{40,44}/, 'doppler.com'),
  'grafana-token': format(/glsa_\w{41}|glc_[A-Za-z\d+/]{32,400}/, 'grafana.com', 'grafana.net'),
  'sentry-token': format(/sntry[su]_[\w+/=]{60,400}/, 'sentry.io'),
  'supabase-key': format(/sbp_[a-f\d]{40}|sb_secret_[\w-]{20,60}/, 'supabase.com', 'supabase.co'),
  'netlify-token': format(/nfp_[A-Za-z\d]{36}/, 'netlify.com'),
  'postman-key': format(/PMAK-[a-f\d]{24}-[a-f\d]{34}/, 'postman.com', 'getpostman.com'),
  'tailscale-key': format(/tskey-[a-z]{3,8}-[A-Za-z\d-]{20,100}/, 'tailscale.com'),
  'groq-key': format(/gsk_[A-Za-z\d]{48,60}/, 'groq.com'),
  'xai-key': format(/xai-[A-Za-z\d]{60,100}/, 'x.ai'),
  'replicate-token': format(/r8_[A-Za-z\d]{37}/, 'replicate.com'),
  'age-key': format(/AGE-SECRET-KEY-1[A-Z\d]{58}/),
  'slack-webhook': format(/hooks\.slack\.com\/(?:services|workflows|triggers)\/[A-Za-z\d/]{30,120}/, 'slack.com'),
  'discord-webhook': format(/discord(?:app)?\.com\/api\/webhooks\/\d{15,22}\/[\w-]{50,100}/, 'discord.com'),
  jwt: format(/eyJ(?<!-eyJ|_eyJ)[\w-]{10,1000}\.eyJ[\w-]{6,8000}\.[\w-]{16,1400}/),
};

/** A token starts a word, or follows an escape such as `\n` or `%3D`. */
const START = /(?:\b|(?<=_|\\[nrt]|%[\dA-F]{2}))/.source;

/** Every token lies in such a run, and most text has few. */
const seekWord = longRunsOf('.+/=-');
const WORD = /[\w.+/=-]*/y;

let anyFormat: RegExp | undefined;
let eachFormat: [kind: string, whole: RegExp][] | undefined;

function kindOf(token: string): string {
  eachFormat ??= Object.entries(FORMATS).map(([kind, { pattern }]) => [kind, new RegExp(`^(?:${pattern.source})`)]);
  return eachFormat.find(([, whole]) => whole.test(token))?.[0] ?? 'token';
}

export function* formattedTokens(text: string): Generator<Secret> {
  for (let at = seekWord(text, 0), end = 0; at >= 0; at = seekWord(text, end)) {
    WORD.lastIndex = at;
    WORD.test(text);
    end = WORD.lastIndex;
    const sources = (): string[] => Object.values(FORMATS).map(({ pattern }) => pattern.source);
    anyFormat ??= new RegExp(`${START}(?:${sources().join('|')})`, 'g');
    // The character before it may be the start of an escape.
    const from = Math.max(0, at - 1);
    const stretch = text.slice(from, end);
    if (stretch.search(anyFormat) < 0) continue;
    for (const { 0: token, index } of stretch.matchAll(anyFormat)) {
      const kind = kindOf(token);
      // A webhook's host is no secret, and says where a call went.
      const host = kind.endsWith('-webhook') ? token.indexOf('/') + 1 : 0;
      yield { kind, start: from + index + host, end: from + index + token.length };
    }
  }
}

/** The domains of the service that issues a kind of secret. */
export const issuerOf = (kind: string): string[] => FORMATS[kind]?.domains ?? [];

export const hasFormat = (kind: string): boolean => kind in FORMATS;
