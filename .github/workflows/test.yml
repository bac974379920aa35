name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: mkdir reports
      - name: Test
        run: scripts/test --output-junit "$PWD/reports/ctest.xml"
      - name: Audit
        if: ${{ !cancelled() }}
        run: scripts/run audit --html reports/audit.html --json reports/audit.json --junit reports/audit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports
