import type { Rule } from './rule.ts';

const destroying =
  (...families: string[]): Rule['find'] =>
  (effect) =>
    effect.kind === 'destroy' && families.includes(effect.family) && effect.resource;

/** What each program destroys is in the tables of src/shell/programs, with examples of its own. */
export const TEARDOWN_RULES: Rule[] = [
  {
    id: 'database.destroy',
    response: 'ask',
    reason: 'This would destroy data in a database',
    safer: 'Bound it with WHERE, take a backup first, or use a database whose name says "test".',
    find: destroying('database'),
    stops: ['psql shop -c "DELETE FROM orders"', 'redis-cli FLUSHALL', 'sqlite3 app.db "drop table users"'],
    passes: ['psql shop -c "DELETE FROM orders WHERE id = 1"', 'psql shop_test -c "TRUNCATE orders"'],
  },
  {
    id: 'infra.destroy',
    response: 'ask',
    reason: 'This would tear down infrastructure',
    safer: 'Show the plan or a dry run, and let a person apply it.',
    find: destroying('infrastructure', 'cloud', 'cluster', 'platform', 'secrets'),
    stops: ['terraform destroy', 'kubectl delete ns shop', 'aws s3 rb s3://shop --force'],
    passes: ['terraform plan -destroy', 'kubectl get ns'],
  },
  {
    id: 'infra.containers',
    response: 'ask',
    reason: 'This would delete data that containers or virtual machines keep',
    safer: 'Stop or remove containers by name, and leave their volumes.',
    find: destroying('container'),
    stops: ['docker compose down -v', 'docker volume prune -f'],
    passes: ['docker compose down', 'docker rm -f web'],
  },
  {
    id: 'infra.forge',
    response: 'ask',
    reason: 'This would remove something that others rely on',
    safer: 'Close or deprecate it instead.',
    find: destroying('forge', 'registry'),
    stops: ['gh repo delete acme/shop --yes', 'npm unpublish shop --force'],
    passes: ['gh pr close 12', 'npm deprecate shop "Use store"'],
  },
];
