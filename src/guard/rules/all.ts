import { CATASTROPHES } from './catastrophes.ts';
import { CREDENTIAL_RULES } from './credentials.ts';
import { FILE_RULES } from './files.ts';
import { GIT_RULES } from './git.ts';
import { GATELOG_RULE, HOOKS_RULE } from './ourselves.ts';
import { AIRGAP_RULE, UNCHECKED_RULE, UNRESOLVED_RULE } from './presets.ts';
import { PROJECT_RULES } from './project.ts';
import type { Rule } from './rule.ts';
import { TEARDOWN_RULES } from './teardown.ts';

/** Every built-in rule. Where several fit one effect, the earlier says it best. */
export const RULES: readonly Rule[] = [
  ...CATASTROPHES,
  GATELOG_RULE,
  ...PROJECT_RULES,
  HOOKS_RULE,
  ...FILE_RULES,
  ...GIT_RULES,
  ...TEARDOWN_RULES,
  ...CREDENTIAL_RULES,
  AIRGAP_RULE,
  UNRESOLVED_RULE,
  UNCHECKED_RULE,
];
