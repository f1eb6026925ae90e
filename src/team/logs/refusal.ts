import { GatelogError } from '../../event/error.ts';

const ACKNOWLEDGE =
  'Ask an owner to acknowledge the alarm in the console, then run `gatelog sync` to go on in a new log.';

const REFUSALS = {
  fork: [
    'conflict',
    'This log has forked: it disagrees with what the server has witnessed, or with its own checkpoint.',
    ACKNOWLEDGE,
  ],
  rollback: [
    'conflict',
    'This log was rolled back: the server has witnessed more of it than the device now has.',
    ACKNOWLEDGE,
  ],
  'new-log': [
    'conflict',
    'This key has sent another log before.',
    'Ask an owner to acknowledge the new log in the console, or for a key of its own.',
  ],
  quota: [
    'too-many',
    'This key has reached its daily quota of records.',
    'They wait on the device, until midnight UTC or until an owner raises the quota.',
  ],
} as const;

/** A batch is turned away for a cause that the workspace's owners should know of. */
export class Refusal extends GatelogError {
  constructor(readonly problem: keyof typeof REFUSALS) {
    const [code, message, hint] = REFUSALS[problem];
    super(code, message, hint);
  }
}
