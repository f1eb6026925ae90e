// What in a settings file makes Claude Code skip hooks, without a word.
import { asList, asObject, isObject, type Json, type JsonObject } from '../../event/json.ts';

type Check = [expected: string, test: (value: Json) => boolean];

const oneOf = (...words: string[]): Check => [`one of ${words.join(', ')}`, (value) => words.includes(value as string)];

const CHECKS: [keys: string, check: Check][] = [
  [
    '$schema apiKeyHelper awsAuthRefresh awsCredentialExport otelHeadersHelper model outputStyle language agent ' +
      'plansDirectory autoMemoryDirectory statusLine.type',
    ['text', (value) => typeof value === 'string'],
  ],
  [
    'disableAllHooks includeCoAuthoredBy includeGitInstructions respectGitignore spinnerTipsEnabled verbose fastMode ' +
      'alwaysThinkingEnabled autoMemoryEnabled showThinkingSummaries voiceEnabled sandbox.enabled',
    ['true or false', (value) => typeof value === 'boolean'],
  ],
  ['feedbackSurveyRate', ['a number', (value) => typeof value === 'number']],
  ['cleanupPeriodDays', ['a whole number above 0', (value) => Number.isInteger(value) && Number(value) > 0]],
  [
    'availableModels enabledMcpjsonServers disabledMcpjsonServers allowedHttpHookUrls httpHookAllowedEnvVars ' +
      'companyAnnouncements claudeMdExcludes permissions.allow permissions.deny permissions.ask ' +
      'permissions.additionalDirectories hooks.PreToolUse hooks.PermissionRequest',
    ['a list', Array.isArray],
  ],
  ['env hooks permissions sandbox fileSuggestion enabledPlugins worktree spinnerVerbs', ['an object', isObject]],
  ['statusLine', ['an object with a type', (value) => isObject(value) && 'type' in value]],
  ['permissions.defaultMode', oneOf('acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'plan')],
  ['permissions.disableBypassPermissionsMode', oneOf('disable')],
  ['defaultShell', oneOf('bash', 'powershell')],
  ['autoUpdatesChannel', oneOf('latest', 'stable', 'rc')],
];

/** The member that each type of hook needs. */
const HOOK_TYPES = new Map<unknown, string>([
  ['command', 'command'],
  ['http', 'url'],
  ['mcp_tool', 'tool'],
  ['prompt', 'prompt'],
  ['agent', 'prompt'],
]);

function isSoundEntry(given: Json): boolean {
  const entry = asObject(given);
  const timely = entry.timeout === undefined || (typeof entry.timeout === 'number' && entry.timeout > 0);
  return timely && typeof entry[HOOK_TYPES.get(entry.type) ?? ''] === 'string';
}

function isSoundGroup(given: Json): boolean {
  const { matcher = '', hooks } = asObject(given);
  return typeof matcher === 'string' && Array.isArray(hooks) && hooks.every(isSoundEntry);
}

/** The values for which the host rejects the whole file, its hooks included. */
export function schemaErrors(settings: JsonObject): string[] {
  const wrong = CHECKS.flatMap(([keys, [expected, test]]) =>
    keys.split(' ').flatMap((key) => {
      const value = key.split('.').reduce<Json | undefined>((within, part) => asObject(within)[part], settings);
      return value === undefined || test(value) ? [] : `${key} must be ${expected}`;
    }),
  );
  const malformed = ['PreToolUse', 'PermissionRequest'].flatMap((event) =>
    asList(asObject(settings.hooks)[event]).flatMap((group, at) =>
      isSoundGroup(group) ? [] : `entry ${at + 1} of hooks.${event} is malformed`,
    ),
  );
  return [...wrong, ...malformed];
}

/** The variables that stand for `--bare` and `--safe-mode`, as far as they are set. */
export const bareVariables = (env: Readonly<Record<string, unknown>>): string[] =>
  ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'].filter((name) => /^(1|true|yes|on)$/i.test(String(env[name])));
