# Publishes a list on GitHub Pages every hour. In a fork of urlsieve, copy this file to
# .github/workflows/ and name your feeds in feeds.ini. See docs/hosting.md.
name: Publish the list

on:
  schedule:
    - cron: "23 * * * *"
  workflow_dispatch:
    inputs:
      force:
        description: Take feeds that the last build held back
        type: boolean

permissions: {}

concurrency:
  group: publish-list

env:
  CONFIG: feeds.ini
  # Clients know a list by its name: the one in CONFIG, or else this folder's. Change neither.
  LIST: threats

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    outputs:
      status: ${{ steps.build.outputs.status }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - run: make -j4 build/urlsieve

      # The last run's folder makes updates small. Without it, clients fetch the whole filter once.
      - uses: actions/cache@v4
        with:
          path: ${{ env.LIST }}
          key: list-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: list-

      - id: build
        name: Build the next version
        env:
          URLSIEVE_SIGNING_KEY: ${{ secrets.URLSIEVE_SIGNING_KEY }}
          FORCE: ${{ inputs.force && '--force' || '' }}
        run: |
          : "${URLSIEVE_SIGNING_KEY:?set this secret to the output of urlsieve keygen}"
          # Status 1 is a broken or held feed. That is fit to publish only if state/ has the
          # feed's earlier entries to stand in.
          allowed=0
          if [ -d "$LIST/state" ]; then allowed=1; fi
          status=0
          build/urlsieve build --config "$CONFIG" --list "$LIST" ${FORCE:+"$FORCE"} || status=$?
          if [ "$status" -gt "$allowed" ]; then exit "$status"; fi
          echo "status=$status" >>"$GITHUB_OUTPUT"
          echo "The list's link is the site's address, then \`#key=$(cat "$LIST/public/key.pub")\`" \
            >>"$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ env.LIST }}/public

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  # Fails, so that GitHub tells the owner, without holding back the other feeds.
  report:
    needs: build
    if: needs.build.outputs.status != '0'
    runs-on: ubuntu-24.04
    steps:
      - run: |
          echo "::error::A feed was broken or held. The build's log names it."
          exit 1
