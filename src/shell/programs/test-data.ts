import type { Invocation } from '../invocation.ts';

const FOR_TESTS = /(^|[_/=:.-])(tests?|testing|e2e)(db)?($|[_/?\d-]|\.(db|sqlite3?|ya?ml)$)|^:memory:$/i;
const SETTINGS = 'RAILS_ENV MIX_ENV NODE_ENV APP_ENV DATABASE_URL PGDATABASE DJANGO_SETTINGS_MODULE'.split(' ');
const SIGNS_IN = /^(-[uU]|--(user(name)?|password))(=|$)/;

export const isNamedForTests = (name: string): boolean => FOR_TESTS.test(name) && !/prod/i.test(name);

/** Whether the call names data that exists to be wiped: data for tests, with no sign of production. */
export function aimsAtTestData(call: Invocation): boolean {
  // A user, a password, a host under `.test` or a script among the tests says nothing about the data.
  const args = call.args.filter((arg, at) => !SIGNS_IN.test(arg) && !/^(-[uU]|--user)$/.test(call.args[at - 1] ?? ''));
  const names = [...args, ...SETTINGS.map((name) => call.variable(name) ?? '')]
    .map((text) => call.show(text))
    .filter((text) => !/\s|\.(sql|js)$/.test(text))
    .map((text) => text.replace(/^\$|(?<=\/\/)[^/@]*@|\.test\b(?!\.)/g, ''));
  return names.some(isNamedForTests) && !names.some((text) => /prod/i.test(text));
}
