import { type Crossing, strictness } from '../../event/decision.ts';
import type { Effect } from '../../event/effect.ts';
import { clip, plain } from '../../event/words.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Situation } from '../../session/decider.ts';
import type { Machine } from '../../shell/machine.ts';
import { type Git, git as realGit } from '../../system/git.ts';
import { isOff, raisedLocally } from '../ladder.ts';
import { machine as thisMachine } from '../machine.ts';
import { matchesWildcard } from '../patterns.ts';
import { posixPlace } from '../windows-paths.ts';
import { RULES } from './all.ts';
import { AIRGAP_RULE, UNCHECKED_RULE } from './presets.ts';
import type { Context, Rule } from './rule.ts';
import { Terrain } from './terrain.ts';

const MAX_FINDING = 300;
const MAX_CROSSINGS = 50;
/** Past this many looks, a repository counts as one that cannot be looked at. */
const MAX_GIT_RUNS = 24;
const GIT_TIME_MS = 2000;

export const isInForce = (rule: Pick<Rule, 'id' | 'preset'>, policy: Policy): boolean =>
  !isOff(policy, rule.id) && (!rule.preset || (policy.team?.presets ?? [policy.preset]).includes(rule.preset));

function crossingOf({ id, response, reason, safer }: Rule, finding: string): Crossing {
  return { rule: id, response, reason: `${reason}: ${plain(clip(finding, MAX_FINDING))}.`, safer, effect: finding };
}

/** A pattern covers a path and all below it. One that starts with neither `/` nor `~` may match at any depth. */
function exemptionOf(rule: Rule, policy: Policy, terrain: Terrain): Context['exempt'] {
  const general = rule.id.startsWith('self.') ? [] : (policy.exempt ?? []);
  const patterns = [...general, ...(policy.rule?.[rule.id]?.exempt ?? [])].map((given) => {
    const pattern = given.replace(/^~(?=\/|$)/, () => terrain.home).replace(/^\.\//, () => `${terrain.place.root}/`);
    return pattern.startsWith('/') ? terrain.real(pattern) : `*/${pattern.replace(/\/$/, '')}`;
  });
  return (path) => patterns.some((pattern) => matchesWildcard(pattern, path) || matchesWildcard(`${pattern}/*`, path));
}

/** One call gets a bounded share of git, however many of its commands discard something. */
function rationed(git: Git): Git {
  const answers = new Map<string, ReturnType<Git>>();
  let deadline: number | undefined;
  return (cwd, args) => {
    deadline ??= performance.now() + GIT_TIME_MS;
    const key = JSON.stringify([cwd, args]);
    const timeoutMs = Math.ceil(deadline - performance.now());
    if (!answers.has(key) && answers.size < MAX_GIT_RUNS && timeoutMs > 0)
      answers.set(key, git(cwd, args, { timeoutMs }));
    return answers.get(key) ?? Promise.resolve({ stdout: '', stderr: '' });
  };
}

const pathOf = (effect: Effect): string | undefined =>
  effect.kind === 'discard' ? effect.repository : 'path' in effect ? effect.path : undefined;

/** The built-in rules that a call crosses, with their default responses. */
export async function judgeEffects(
  { analysis, place, policy }: Pick<Situation, 'analysis' | 'place' | 'policy'>,
  git: Git = realGit,
  machine: Machine = thisMachine,
): Promise<Crossing[]> {
  const { effects, tags, unchecked } = analysis;
  const terrain = new Terrain(posixPlace(place), machine);
  const shared: Context = { terrain, effects, git: rationed(git), exempt: () => false };
  const rules = RULES.filter((rule) => isInForce(rule, policy)).map((rule) => {
    const set = policy.rule?.[rule.id]?.response ?? rule.response;
    // A rule that only the local policy raises must not hide one that the team's reviewers decide.
    const level = set === 'off' ? -1 : strictness(set);
    const most = strictness(raisedLocally(policy, rule.id, set) ?? (set === 'off' ? rule.response : set));
    const exempts = policy.exempt ?? policy.rule?.[rule.id]?.exempt;
    return { rule, level, most, context: exempts ? { ...shared, exempt: exemptionOf(rule, policy, terrain) } : shared };
  });
  const crossings = new Map<string, Crossing>();
  const cross = (rule: Rule, finding: string): void => {
    if (crossings.size < MAX_CROSSINGS) crossings.set(`${rule.id} ${finding}`, crossingOf(rule, finding));
    // It names no effect, so no earlier yes covers it.
    else crossings.set(rule.id, { ...crossingOf(rule, 'more targets'), effect: undefined });
  };
  // The matches of a glob follow it, and add nothing once the glob itself has crossed a rule as strict.
  let byGlob = -1;
  for (const effect of effects) {
    if (effect.kind === 'run') continue;
    let reached = 'matched' in effect ? byGlob : -1;
    const path = pathOf(effect);
    for (const { rule, level, most, context } of rules) {
      if (most <= reached || (path && context.exempt(path))) continue;
      const found = rule.find(effect, context);
      const finding = found instanceof Promise ? await found : found;
      if (!finding) continue;
      cross(rule, finding);
      reached = Math.max(reached, level);
    }
    if (!('matched' in effect)) byGlob = reached;
  }
  if (!effects.some(({ kind }) => kind === 'send') && tags?.includes('sends') && isInForce(AIRGAP_RULE, policy))
    cross(AIRGAP_RULE, 'a tool that sends');
  const found = [...crossings.values()];
  // A yes to one unchecked call says nothing about the next.
  const gaveUp = unchecked && isInForce(UNCHECKED_RULE, policy);
  return gaveUp ? [...found, { ...crossingOf(UNCHECKED_RULE, unchecked), effect: undefined }] : found;
}
