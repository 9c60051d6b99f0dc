# Publishes a list and its page on GitHub Pages every hour. Copy this file to .github/workflows/ in
# a repository of your own, and name your feeds in its feeds.ini. See docs/static-hosting.md.
name: Publish the list

on:
  schedule:
    - cron: "23 * * * *"
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      force:
        description: Take feeds that the last build held back
        type: boolean

permissions: {}

concurrency:
  group: publish-list

env:
  # Where urlsieve's source is on GitHub. That code sees your signing key, so name a commit.
  URLSIEVE_REPOSITORY: OWNER/urlsieve
  URLSIEVE_REF: main
  CONFIG: feeds.ini
  # The list's folder, which must not be one of the repository's. It is also the list's name, unless
  # CONFIG gives one.
  LIST: threats

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    outputs:
      status: ${{ steps.build.outputs.status }}
      key: ${{ steps.build.outputs.key }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/checkout@v7
        with:
          repository: ${{ env.URLSIEVE_REPOSITORY }}
          ref: ${{ env.URLSIEVE_REF }}
          path: .urlsieve
          persist-credentials: false

      - run: make -C .urlsieve -j4 build/urlsieve

      # The last run's folder makes updates small, and stands in for a feed that is down.
      - uses: actions/cache@v6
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
          status=0
          .urlsieve/build/urlsieve build --config "$CONFIG" --list "$LIST" ${FORCE:+"$FORCE"} ||
            status=$?
          # Status 1 is a broken or held feed, which must not stop the others.
          if [ "$status" -gt 1 ]; then exit "$status"; fi
          echo "status=$status" >>"$GITHUB_OUTPUT"
          echo "key=$(cat "$LIST/public/key.pub")" >>"$GITHUB_OUTPUT"

      - uses: actions/upload-pages-artifact@v5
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
      url: ${{ steps.deploy.outputs.page_url }}#key=${{ needs.build.outputs.key }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

      - id: link
        env:
          SITE: ${{ steps.deploy.outputs.page_url }}
          KEY: ${{ needs.build.outputs.key }}
        run: |
          echo "The list's link is <${SITE%/}/#key=$KEY>" >>"$GITHUB_STEP_SUMMARY"

  # Fails, so that GitHub tells the owner, without holding back the other feeds.
  report:
    needs: build
    if: needs.build.outputs.status != '0'
    runs-on: ubuntu-24.04
    steps:
      - run: |
          echo "::error::A feed was broken or held. The build's log names it."
          exit 1
