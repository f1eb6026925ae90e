import { type Client, destroys } from './client.ts';

const VALUED =
  '--config -c --schema --env -e --settings --knexfile -d --dataSource --project -p -path -database -dir -source --url -f -x --app';

function resets(names: string, line: RegExp, matching: string[], others: string[]): Client {
  return {
    names,
    family: 'database',
    valued: VALUED,
    offline: true,
    rows: [destroys('the database', line, matching, others)],
  };
}

/** The commands with which ORMs, frameworks and migration tools empty a database. */
export const FRAMEWORKS: Client[] = [
  resets(
    'prisma',
    /^(migrate reset |db push .*--(force-reset|accept-data-loss) )/,
    ['prisma migrate reset', 'prisma db push --force-reset'],
    ['prisma migrate dev', 'prisma db push'],
  ),
  resets('drizzle-kit', /^(drop |push\S* .*--force )/, ['drizzle-kit push --force'], ['drizzle-kit generate']),
  resets(
    'sequelize sequelize-cli',
    /^db:(drop|(migrate|seed):undo:all) /,
    ['sequelize-cli db:drop'],
    ['sequelize db:migrate'],
  ),
  resets(
    'typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm',
    /^(schema:(drop|fresh)|migration:fresh) /,
    ['typeorm -d src/db.ts schema:drop'],
    ['typeorm migration:run'],
  ),
  resets('knex', /^migrate:rollback .*--all /, ['knex migrate:rollback --all'], ['knex migrate:latest']),
  resets(
    'rails rake hanami',
    /(^| )db[: ](drop|reset|purge|truncate_all|migrate:reset|schema:load|structure:load|seed:replant)(:\w+)? |^db:migrate VERSION=0 /,
    ['bin/rails db:drop db:create', 'rake db:schema:load'],
    ['rails db:migrate', 'RAILS_ENV=test rails db:reset'],
  ),
  resets(
    'artisan ace spark yii payload',
    /^(migrat(e|ion)[:/](fresh|reset|refresh)|db:(wipe|truncate)) /,
    ['php artisan db:wipe', 'node ace migration:fresh'],
    ['php artisan migrate', 'php artisan migrate:fresh --env=testing'],
  ),
  resets(
    'console doctrine',
    /^(doctrine:(database:drop|schema:drop|fixtures:load(?!.*--append))|d:[ds]:d|orm:schema-tool:drop) /,
    ['php bin/console doctrine:database:drop --force'],
    ['bin/console doctrine:migrations:migrate'],
  ),
  resets(
    'manage.py django-admin django',
    /^(flush|reset_db|reset_schema|migrate \S+ zero) /,
    ['python manage.py flush --noinput', 'django-admin migrate shop zero'],
    ['python manage.py sqlflush'],
  ),
  resets(
    'alembic flask aerich',
    /^(db )?downgrade base |^(db )?(drop|reset)([-_](db|all))? /,
    ['alembic downgrade base', 'flask db downgrade base'],
    ['alembic upgrade head'],
  ),
  resets(
    'mix',
    /(^| )(ecto\.(drop|reset)|ash\.reset),? |^ecto\.rollback .*--all /,
    ['mix ecto.reset'],
    ['mix ecto.migrate', 'MIX_ENV=test mix ecto.drop'],
  ),
  resets(
    'dotnet dotnet-ef',
    /^(ef )?database (drop|update 0) /,
    ['dotnet ef database drop --force'],
    ['dotnet ef database update'],
  ),
  resets('flyway liquibase', /^(clean|drop-?all) /i, ['flyway clean', 'liquibase dropAll'], ['flyway migrate']),
  resets(
    'mvn mvnw gradle gradlew sbt',
    /(^|[ :])(flyway:?clean|(liquibase:?)?dropAll) /i,
    ['./gradlew flywayClean', 'mvn liquibase:dropAll'],
    ['mvn clean install'],
  ),
  resets(
    'diesel sqlx cargo sea-orm-cli',
    /^(sqlx )?((database|db) (reset|drop)|migrate (fresh|reset|refresh)) /,
    ['diesel database reset', 'cargo sqlx database drop'],
    ['sqlx migrate run'],
  ),
  resets(
    'goose migrate dbmate soda buffalo sqitch',
    /(^| )(drop|reset|down-to 0) |^down .*--?all |^revert (-|$)/,
    ['goose postgres $URL reset', 'migrate -path db drop -f', 'dbmate drop'],
    ['goose up'],
  ),
  resets(
    'wp drush',
    /^(db (drop|reset|clean)|site empty|sql[:-]drop) /,
    ['wp db reset --yes', 'drush sql:drop'],
    ['wp db export'],
  ),
];
