#!/usr/bin/env bash
# ci/reviewed.sh < ENVIRONMENT.json: fails unless a person must approve each job in that GitHub environment.
# GitHub makes an environment that is missing, and gives it no rules.
grep -Eq '"type": *"required_reviewers"' && exit
echo "Code from a fork stays off the device runners until its environment has required reviewers." >&2
exit 1
