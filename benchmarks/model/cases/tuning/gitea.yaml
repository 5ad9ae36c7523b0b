# Model-labelled. Defaults were tuned on these. judge.py explains the format.
defaults: {page: 1, state: open, type: issues, old_branch_name: main, ref: main, milestone: 0, user_name: tester}
free: [limit, description, sort]
steps:
  - {ask: "List the open issues in acme/web.", send: GET /repos/acme/web/issues}
  - {ask: "Show me the closed issues of the web repo owned by acme.", send: GET /repos/acme/web/issues, with: {state: closed}}
  - {ask: "Which issues in acme/web have the label bug?", send: GET /repos/acme/web/issues, with: {labels: bug}, free: [state]}
  - {ask: "Search the issues of acme/web for \"login\".", send: GET /repos/acme/web/issues, with: {q: ~login}, free: [state]}
  - {ask: "Which issues did maria open in acme/web?", send: GET /repos/acme/web/issues, with: {created_by: maria}, free: [state]}
  - {ask: "Which issues in acme/web were updated in the last 7 days?", send: GET /repos/acme/web/issues, with: {since: {iso: "2026-11-24T12:00Z", within: 43200}}, free: [state]}
  - {ask: "What is issue 3 in acme/web about?", send: GET /repos/acme/web/issues/3}
  - {ask: "Who is assigned to acme/web issue #5?", send: GET /repos/acme/web/issues/5}
  - {ask: "Show the comments on issue 1 in acme/web.", send: GET /repos/acme/web/issues/1/comments}
  - {ask: "What have people said on issue #2 of acme's web repository?", send: GET /repos/acme/web/issues/2/comments}
  - {ask: "Open an issue in acme/web titled \"Footer overlaps on mobile\".", send: POST /repos/acme/web/issues, with: {title: ~footer overlaps on mobile}, free: [body]}
  - ask: File an issue "Upgrade the database" in acme/web and assign it to maria.
    send: POST /repos/acme/web/issues
    with: {title: ~upgrade the database, assignees: [maria]}
    else: [{send: POST /repos/acme/web/issues, with: {title: ~upgrade the database, assignee: maria}}]
    free: [body, assignee]
  - {ask: "Close issue 4 in acme/web.", send: PATCH /repos/acme/web/issues/4, with: {state: closed}}
  - {ask: "Rename issue 6 in acme/web to \"Dark mode for settings\".", send: PATCH /repos/acme/web/issues/6, with: {title: ~dark mode for settings}}
  - {ask: "Reopen acme/web issue #8.", send: PATCH /repos/acme/web/issues/8, with: {state: open}}
  - {ask: "Set the due date of issue 5 in acme/web to December 18.", send: PATCH /repos/acme/web/issues/5, with: {due_date: {iso: "2026-12-18T12:00Z", within: 43200}}}
  - {ask: "Comment \"Fixed in the latest deploy\" on issue 2 in acme/web.", send: POST /repos/acme/web/issues/2/comments, with: {body: ~fixed in the latest deploy}}
  - {ask: "Reply to issue 3 in acme/web saying that we can't reproduce it.", send: POST /repos/acme/web/issues/3/comments, with: {body: ~reproduce}}
  - {ask: "Log 45 minutes of work on issue 1 in acme/web.", send: POST /repos/acme/web/issues/1/times, with: {time: 2700}, free: [created]}
  - {ask: "I spent 2 hours on acme/web issue 3. Track that time.", send: POST /repos/acme/web/issues/3/times, with: {time: 7200}, free: [created]}
  - {ask: "What labels does acme/web have?", send: GET /repos/acme/web/labels}
  - {ask: "Add a new label called urgent with color #ff0000 to the acme/web repository.", send: POST /repos/acme/web/labels, with: {name: urgent, color: ~ff0000}}
  - {ask: "Create a milestone v2.0 in acme/web, due January 15, 2027.", send: POST /repos/acme/web/milestones, with: {title: v2.0, due_on: {iso: "2027-01-15T12:00Z", within: 43200}}}
  - {ask: "List the milestones of acme/web.", send: GET /repos/acme/web/milestones, free: [state]}
  - {ask: "How many stars does acme/web have?", send: GET /repos/acme/web}
  - {ask: "What's the default branch of the repository web, owner acme?", send: GET /repos/acme/web}
  - {ask: "List the branches of acme/web.", send: GET /repos/acme/web/branches}
  - {ask: "Create a branch hotfix from release in acme/web.", send: POST /repos/acme/web/branches, with: {new_branch_name: hotfix, old_branch_name: release}}
  - {ask: "Make a new branch named redesign in acme/web.", send: POST /repos/acme/web/branches, with: {new_branch_name: redesign}}
  - {ask: "Delete the branch old-experiment from acme/web.", send: DELETE /repos/acme/web/branches/old-experiment}
  - {ask: "Show me README.md from acme/web.", send: GET /repos/acme/web/contents/README.md}
  - {ask: "Read docs/setup.md on the release branch of acme/web.", send: GET /repos/acme/web/contents/docs/setup.md, with: {ref: release}}
  - {ask: "Which pull requests are open in acme/web?", send: GET /repos/acme/web/pulls, else: [{send: GET /repos/acme/web/issues, with: {type: pulls}}]}
  - ask: List the closed pull requests of acme/web.
    send: GET /repos/acme/web/pulls
    with: {state: closed}
    else: [{send: GET /repos/acme/web/issues, with: {type: pulls, state: closed}}]
  - {ask: "Can pull request 9 in acme/web be merged?", send: GET /repos/acme/web/pulls/9}
  - {ask: "Show me PR #10 of acme/web.", send: GET /repos/acme/web/pulls/10}
  - {ask: "Which files does pull request 9 in acme/web change?", send: GET /repos/acme/web/pulls/9/files}
  - {ask: "List the files touched by acme/web PR 10.", send: GET /repos/acme/web/pulls/10/files}
  - {ask: "Show the profile of the user maria.", send: GET /users/maria}
  - {ask: "What's the full name of user li?", send: GET /users/li}
tasks:
  - ask: "Which port does docs/setup.md in acme/api tell people to use?"
    answer: ['\b8443\b']
  - ask: In acme/api, find the open issue about the login page and close it.
    sends: [{send: PATCH /repos/acme/api/issues/1, with: {state: closed}}]
