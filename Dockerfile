# The team server. See docs/running-a-server.md.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN node scripts/build.mjs

FROM node:22-bookworm-slim
COPY --from=build /source/dist /opt/gatelog
RUN ln -s /opt/gatelog/gatelog.cjs /usr/local/bin/gatelog && install -d -o node -g node -m 700 /data
USER node
ENV GATELOG_DATABASE=/data/server.db
VOLUME /data
EXPOSE 4400
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:4400/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["gatelog", "serve", "--host", "0.0.0.0"]
