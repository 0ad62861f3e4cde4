name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Build with the Command Line Tools alone
        run: swift build --scratch-path .build/tools
        env:
          DEVELOPER_DIR: /Library/Developer/CommandLineTools
      - run: swift test
        if: ${{ !cancelled() }}
      - run: swift test -c release
        if: ${{ !cancelled() }}
      - run: swift run -c release refold check
        if: ${{ !cancelled() }}

  ios:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Build the recorder for a device
        run: xcodebuild build -scheme RefoldRecorder -destination generic/platform=iOS
      # The tests that start other programs skip themselves here.
      - name: Test in a simulator
        if: ${{ !cancelled() }}
        run: |
          device=$(xcrun simctl list devices available --json |
            jq -r '[.devices[][] | select(.name | startswith("iPhone"))][0].udid')
          xcodebuild test -scheme refold-Package -destination "id=$device"
