// What a person does with a draft of the policy. None of it is enforced, or sealed.
import { z } from 'zod';
import { GatelogError } from '../../event/error.ts';
import { STARTERS } from '../../guard/starters.ts';
import { withPreset } from '../../install/first-policy.ts';
import { withBoundary } from '../../policy/edit.ts';
import { parsePolicy } from '../../policy/parse.ts';
import { mergeLayers } from '../../policy/policy.ts';
import { type Route, route } from '../route.ts';
import { whole, word } from '../schemas/common.ts';
import { boundary, type Draft, draft, type Edit, edit, policyText, replay, trial } from '../schemas/policy.ts';

const SOURCE = 'The draft';
const DAY_MS = 86_400_000;

const edited = (text: string, change: Edit): string =>
  'preset' in change ? withPreset(text, change.preset) : withBoundary(text, change.at, change.boundary ?? undefined);

function draftOf(text: string): Draft {
  try {
    const { preset, boundary: boundaries } = mergeLayers([{ source: SOURCE, file: parsePolicy(text, SOURCE) }]);
    return { text, preset, boundaries };
  } catch (error) {
    if (error instanceof GatelogError) return { text, problem: error.message, boundaries: [] };
    throw error;
  }
}

const starters = route(
  {
    method: 'get',
    path: '/policy/starters',
    summary: 'Boundaries that many people want',
    needs: 'read',
    answer: z.object({ starters: z.array(boundary) }),
  },
  async () => ({ starters: Object.values(STARTERS) }),
);

const read = route(
  {
    method: 'post',
    path: '/policy/draft',
    summary: 'Read a draft, after an edit that keeps its comments if one is given',
    needs: 'read',
    body: z.object({ text: policyText, edit: edit.optional() }),
    answer: draft,
  },
  async ({ body }) => draftOf(body.edit ? edited(body.text, body.edit) : body.text),
);

const tryCommand = route(
  {
    method: 'post',
    path: '/policy/trial',
    summary: 'What the guard would answer to a shell command under a draft. The command is not run',
    needs: 'read',
    ability: 'trial',
    body: z.object({ text: policyText, command: z.string().max(100_000), folder: word.optional() }),
    answer: trial,
  },
  ({ ability, body: { text, command, folder } }) => ability(parsePolicy(text, SOURCE), command, folder),
);

const replayHistory = route(
  {
    method: 'post',
    path: '/policy/replay',
    summary: "What a draft's boundaries would have made of the recorded calls",
    needs: 'read',
    ability: 'replay',
    body: z.object({ text: policyText, days: whole.min(1).max(10_000).default(30) }),
    answer: replay,
  },
  ({ ability, body: { text, days } }) => ability(parsePolicy(text, SOURCE).boundary ?? [], Date.now() - days * DAY_MS),
);

export const DRAFT_ROUTES: Route[] = [starters, read, tryCommand, replayHistory];
