name: docgen
description: Report comments that a change made untrue, and how much is documented.
branding:
  icon: book-open
  color: green

inputs:
  paths:
    description: Files or folders, one on each line.
    default: .
  since:
    description: >-
      The commit or branch that changes are counted from. By default a pull request's base, or the
      commit before a push. Check out with `fetch-depth: 0`.
    default: ""
  check:
    description: Whether to run `docgen check --since`.
    default: "true"
  fail-under:
    description: The least coverage of the whole project, in percent. By default the project's setting.
    default: ""
  fail-under-changed:
    description: The least coverage of new and changed methods, in percent.
    default: "0"
  working-directory:
    description: Where to run.
    default: .

outputs:
  percent:
    description: The coverage of the whole project.
    value: ${{ steps.docgen.outputs.percent }}
  reports:
    description: The folder with coverage.html, coverage.json, coverage.xml and coverage.svg.
    value: ${{ steps.docgen.outputs.reports }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install docgen
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/docgen-venv"
        PATH="$RUNNER_TEMP/docgen-venv/bin:$RUNNER_TEMP/docgen-venv/Scripts:$PATH"
        python -m pip install --quiet "$GITHUB_ACTION_PATH"
    - id: docgen
      name: Run docgen
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since || github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        CHECK: ${{ inputs.check }}
        FAIL_UNDER: ${{ inputs.fail-under }}
        FAIL_UNDER_CHANGED: ${{ inputs.fail-under-changed }}
      run: |
        PATH="$RUNNER_TEMP/docgen-venv/bin:$RUNNER_TEMP/docgen-venv/Scripts:$PATH"
        bash "$GITHUB_ACTION_PATH/hooks/github-action.sh"
