import { Store } from './store.ts';
import type { Unlocked } from './types.ts';

/** The token that shows a person. It is never stored, so it goes with the page. */
export const presence = new Store<string | undefined>(undefined);

/** Set while the person is being asked. It takes whether they answered. */
export const question = new Store<PromiseWithResolvers<boolean> | undefined>(undefined);

export function askPerson(): Promise<boolean> {
  const asked = question.value ?? Promise.withResolvers<boolean>();
  question.set(asked);
  return asked.promise;
}

/** Without a grant, the person declined. */
export function answerQuestion(grant?: Unlocked): void {
  if (grant) {
    presence.set(grant.token);
    setTimeout(() => presence.value === grant.token && presence.set(undefined), grant.seconds * 1000);
  }
  question.value?.resolve(grant !== undefined);
  question.set(undefined);
}
