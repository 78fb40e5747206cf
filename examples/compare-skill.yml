# Copy this to .github/workflows. It fails a pull request that makes a skill worse, and shows the report on the run's page.
# It needs Repertoire among the devDependencies, an ANTHROPIC_API_KEY secret, and the skill's evals/evals.json.
name: Compare skill

on:
  pull_request:
    paths: ["skills/invoices/**"]

permissions:
  contents: read

jobs:
  compare:
    # A pull request from a fork gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          # HEAD is the merge, and its first parent the base branch.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install
        run: |
          npm ci
          npm install --global @anthropic-ai/claude-code
          sudo apt-get update
          sudo apt-get install -y bubblewrap socat
          # Ubuntu forbids the namespaces that the sandbox is made of.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Compare
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: >
          npx --no-install repertoire compare HEAD~1 skills/invoices
          --agent claude --evals --budget 1m --yes --check --report "$GITHUB_STEP_SUMMARY"
