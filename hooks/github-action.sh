#!/usr/bin/env bash
# The work of action.yml, which passes its inputs in the environment.
# Every command runs even if an earlier one fails; the worst status is the result.
set -u

status=0
gate() {
  docgen "$@"
  local result=$?
  if ((result > status)); then status=$result; fi
}

paths=()
while read -r path; do
  if [[ $path ]]; then paths+=("$path"); fi
done <<<"${PATHS:-.}"

if [[ $SINCE ]]; then
  base=$SINCE
elif [[ ${GITHUB_BASE_REF:-} ]]; then
  base=origin/$GITHUB_BASE_REF
elif [[ $BEFORE ]] && git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then
  base=$BEFORE
else # a new branch, a forced push, or a run by hand
  base=origin/${DEFAULT_BRANCH:-$GITHUB_REF_NAME}
fi

if [[ $CHECK != false ]]; then
  gate check --since="$base" --format github -- "${paths[@]}"
fi
{
  gate coverage --since="$base" --fail-under="${FAIL_UNDER_CHANGED:-0}" --format markdown \
    -- "${paths[@]}"
  echo
  gate coverage ${FAIL_UNDER:+--fail-under="$FAIL_UNDER"} --format markdown -- "${paths[@]}"
} >>"$GITHUB_STEP_SUMMARY"

reports=$(mktemp -d "$RUNNER_TEMP/docgen-reports.XXXXXX")
for suffix in html json xml svg; do
  docgen coverage --fail-under 0 --output "$reports/coverage.$suffix" -- "${paths[@]}"
done
echo "reports=$reports" >>"$GITHUB_OUTPUT"
if [[ -f $reports/coverage.json ]]; then
  python -I -c 'import json, sys; print("percent=%s" % json.load(sys.stdin)["percent"])' \
    <"$reports/coverage.json" >>"$GITHUB_OUTPUT"
fi
exit "$status"
