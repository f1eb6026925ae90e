// On a team's device, the person's policy and a repository's, trusted or not, can only tighten the team's.
import { type Layer, mergeLayers, type Policy, PRESETS } from './policy.ts';
import type { PolicyFile } from './schema.ts';
import type { Source } from './source.ts';

type Key = keyof PolicyFile;

/** They can only add to what is checked. */
const ADDING: readonly Key[] = ['boundary', 'reply', 'context'];
/** The same, as long as they do not take the name of one of the team's. */
const NAMED = ['contract', 'plan'] as const;
/** Neither stricter nor looser, so they count where the team says nothing. */
const NEUTRAL: readonly Key[] = ['actor', 'workspace', 'environment', 'details', 'anchor'];
/** These are weighed against the team's, here or where they are used. Any other setting is ignored. */
const WEIGHED: readonly Key[] = ['version', 'preset', 'on_failure', 'withhold', 'block_prompts', 'rule', 'tool'];

function addedBy(layer: Layer, team: PolicyFile): Layer {
  const counts = (key: Key): boolean => ADDING.includes(key) || (NEUTRAL.includes(key) && team[key] === undefined);
  const kept = Object.entries(layer.file).filter(([key]) => counts(key as Key));
  const named = NAMED.flatMap((key) => {
    const taken = new Set(team[key]?.map(({ name }) => name));
    return layer.file[key] ? [[key, layer.file[key].filter(({ name }) => !taken.has(name))]] : [];
  });
  return { ...layer, file: Object.fromEntries([...kept, ...named]) };
}

/** The local settings that would loosen the team's policy, for the person to see. */
function ignoredIn(local: Layer[]): string[] {
  const counting = [...ADDING, ...NAMED, ...NEUTRAL, ...WEIGHED];
  const names = local.flatMap(({ file }) => [
    ...Object.keys(file).filter((key) => !counting.includes(key as Key)),
    ...Object.entries(file.rule ?? {}).flatMap(([id, { response, exempt }]) =>
      response === 'off' || exempt ? `rule.${id}` : [],
    ),
    ...Object.entries(file.tool ?? {}).flatMap(([name, { trusted }]) => (trusted ? `tool.${name}` : [])),
  ]);
  return [...new Set(names)];
}

const withholds = ({ withhold, preset }: PolicyFile): boolean => withhold ?? preset === 'strict';

function tighten(source: Source, local: Layer[]): Policy {
  const merged = mergeLayers([source, ...local.map((layer) => addedBy(layer, source.file))]);
  const said: PolicyFile = Object.assign({}, ...local.map(({ file }) => file));
  const presets = [merged.preset, said.preset ?? merged.preset];
  const { rule, tool } = mergeLayers(local);
  return {
    ...merged,
    preset: PRESETS.findLast((preset) => presets.includes(preset)) ?? merged.preset,
    on_failure: said.on_failure === 'closed' ? 'closed' : merged.on_failure,
    withhold: withholds(merged) || withholds(said),
    block_prompts: merged.block_prompts || said.block_prompts,
    team: { signed: source.team, file: source.file, presets, local: { rule, tool }, ignored: ignoredIn(local) },
  };
}

/** What is in force, given these sources, the weakest first. */
export function combine(sources: Source[]): Policy {
  const team = sources.find(({ scope }) => scope === 'team');
  const local = sources.filter((source) => source !== team && Object.keys(source.file).length > 0);
  return team ? tighten(team, local) : mergeLayers(local);
}
