# Copy this job into .gitlab-ci.yml, and set the CI/CD variable DOCGEN_SOURCE to git+URL@REF: the
# repository that holds docgen, and a tag or commit of it. The package "docgen" on PyPI is another.
docgen:
  image: python:3.12
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0" # --since needs the history
    DOCGEN_FAIL_UNDER_CHANGED: "100"
  before_script:
    - pip install --quiet "${DOCGEN_SOURCE:?set it to the git URL of docgen}"
  script:
    - |
      base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}"
      if [ -z "$base" ]; then
        # A first or forced push, or a scheduled run, has no commit before it.
        base=$(git rev-parse --quiet --verify "$CI_COMMIT_BEFORE_SHA^{commit}" || echo HEAD)
      fi
      status=0
      docgen check --since "$base" || status=$?
      docgen coverage --since "$base" --fail-under "$DOCGEN_FAIL_UNDER_CHANGED" || status=$?
      for suffix in html xml svg; do
        docgen coverage --fail-under 0 --output "docgen-report/coverage.$suffix" || status=$?
      done
      docgen coverage --by language || status=$?
      exit "$status"
  coverage: '/^\d+\.\d% documented/'
  artifacts:
    when: always
    expose_as: Documentation coverage
    paths:
      - docgen-report/
    reports:
      coverage_report:
        coverage_format: cobertura
        path: docgen-report/coverage.xml
