# Runs Claude Code without a person, and fails the job if what it reports is not borne out.
name: Agent

on:
  workflow_dispatch:
    inputs:
      task:
        description: What the agent should do
        required: true

permissions:
  contents: read

jobs:
  agent:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global @anthropic-ai/claude-code gatelog

      # Only a person who can push may start this workflow, so the checkout's policy can stand as the user's own.
      # Never do this with the checkout of a pull request.
      - name: Connect Gatelog
        run: |
          gatelog init --yes
          if [ -f .gatelog/policy.toml ]; then cat .gatelog/policy.toml > ~/.gatelog/policy.toml; fi
          gatelog doctor

      - name: Run the agent
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          TASK: ${{ inputs.task }}
        run: printf %s "$TASK" | claude --print --allowedTools 'Bash,Read,Edit,Write,mcp__gatelog'

      - name: Gate
        if: ${{ !cancelled() }}
        run: |
          gatelog outcome verify --wait 300 || true
          gatelog outcome scan
          gatelog gate

      # Kept outside the runner, the checkpoint shows later that the log was not rewritten.
      - name: Print the checkpoint
        if: ${{ !cancelled() }}
        run: gatelog checkpoint
