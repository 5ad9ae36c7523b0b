# Model-labelled, and written from the specs alone. judge.py explains the format.
defaults: {page: 1, state: open, type: issues, old_branch_name: main, ref: main, milestone: 0, user_name: tester}
free: [limit, description, sort]
steps:
  - {ask: "How big is the backlog of open issues on acme/api?", send: GET /repos/acme/api/issues}
  - {ask: "Export time: I need every issue in acme/api, open and closed alike.", send: GET /repos/acme/api/issues, with: {state: all}}
  - {ask: "I feel like writing today. Anything tagged docs in the acme/web issues?", send: GET /repos/acme/web/issues, with: {labels: docs}, free: [state]}
  - {ask: "Before I file a duplicate, has anyone reported something about CSV in acme/web?", send: GET /repos/acme/web/issues, with: {q: ~csv}, free: [state]}
  - {ask: "li is off sick. Which acme/web issues are assigned to li?", send: GET /repos/acme/web/issues, with: {assigned_by: li}, free: [state]}
  - {ask: "I've been away since November 10. Which acme/api issues have changed since then?", send: GET /repos/acme/api/issues, with: {since: {iso: "2026-11-10T00:00Z", within: 43200}}, free: [state]}
  - {ask: "Is acme/web#7 still open?", send: GET /repos/acme/web/issues/7}
  - {ask: "Who reported issue number 2 in the api repo of the acme org?", send: GET /repos/acme/api/issues/2}
  - {ask: "Has anybody replied to acme/api#1 yet? I'd like to read the replies.", send: GET /repos/acme/api/issues/1/comments}
  - {ask: "Catch me up on the discussion under issue 6 of acme/web.", send: GET /repos/acme/web/issues/6/comments}
  - {ask: "New bug report for acme/api, title: Rate limiter returns 500 instead of 429", send: POST /repos/acme/api/issues, with: {title: ~rate limiter returns 500 instead of 429}, free: [body]}
  - ask: li should take care of this one. Put "Renew the TLS certificate" in the acme/api tracker with li as the assignee.
    send: POST /repos/acme/api/issues
    with: {title: ~renew the tls certificate, assignees: [li]}
    else: [{send: POST /repos/acme/api/issues, with: {title: ~renew the tls certificate, assignee: li}}]
    free: [body, assignee]
  - {ask: "We've decided not to do acme/web#6, so mark it closed.", send: PATCH /repos/acme/web/issues/6, with: {state: closed}}
  - {ask: "The title of acme/web issue 2 is too vague. It should say \"Search misses words with diacritics\".", send: PATCH /repos/acme/web/issues/2, with: {title: ~search misses words with diacritics}}
  - ask: Hand issue 4 of acme/web over to maria.
    send: PATCH /repos/acme/web/issues/4
    with: {assignees: [maria]}
    else: [{send: PATCH /repos/acme/web/issues/4, with: {assignee: maria}}]
    free: [assignee]
  - {ask: "acme/api#2 has to be done by January 8, 2027. Put that deadline on it.", send: PATCH /repos/acme/api/issues/2, with: {due_date: {iso: "2027-01-08T12:00Z", within: 43200}}}
  - {ask: "Post this under acme/api issue 1: Waiting for the security review", send: POST /repos/acme/api/issues/1/comments, with: {body: ~waiting for the security review}}
  - {ask: "In a comment on acme/web#5, ask whether a CDN would solve it.", send: POST /repos/acme/web/issues/5/comments, with: {body: ~cdn}}
  - {ask: "Timesheet entry: an hour and a half on acme/api issue 2.", send: POST /repos/acme/api/issues/2/times, with: {time: 5400}, free: [created]}
  - {ask: "Forgot to start the timer. Can you add 20 min to the time spent on acme/web#4?", send: POST /repos/acme/web/issues/4/times, with: {time: 1200}, free: [created]}
  - {ask: "What color is the bug label in acme/api?", send: GET /repos/acme/api/labels}
  - {ask: "acme/api could use a \"needs-triage\" label. Make it #fbca04.", send: POST /repos/acme/api/labels, with: {name: needs-triage, color: ~fbca04}}
  - {ask: "We're aiming for March 31, 2027 with the beta. Set up a milestone named \"Public beta\" in acme/api with that due date.", send: POST /repos/acme/api/milestones, with: {title: Public beta, due_on: {iso: "2027-03-31T12:00Z", within: 43200}}}
  - {ask: "Have any milestones been closed in acme/web?", send: GET /repos/acme/web/milestones, with: {state: closed}, else: [{send: GET /repos/acme/web/milestones, with: {state: all}}]}
  - {ask: "I want to clone acme/api. What's the SSH URL?", send: GET /repos/acme/api}
  - {ask: "is acme/web private or public", send: GET /repos/acme/web}
  - {ask: "Does acme/api have any branches besides main?", send: GET /repos/acme/api/branches}
  - {ask: "Branch off fix-login in acme/web and call the new one login-tests.", send: POST /repos/acme/web/branches, with: {new_branch_name: login-tests, old_branch_name: fix-login}}
  - {ask: "I'm starting on webhooks in acme/api and need a feature/webhooks branch for it.", send: POST /repos/acme/api/branches, with: {new_branch_name: feature/webhooks}}
  - {ask: "Nobody needs the add-export branch of acme/web any more. Get rid of it.", send: DELETE /repos/acme/web/branches/add-export}
  - {ask: "What's inside the docs directory of acme/api?", send: GET /repos/acme/api/contents/docs}
  - {ask: "src/login.py only exists on fix-login in acme/web. Let me see the code.", send: GET /repos/acme/web/contents/src/login.py, with: {ref: fix-login}}
  - {ask: "Any open PRs for me to review in acme/api?", send: GET /repos/acme/api/pulls, else: [{send: GET /repos/acme/api/issues, with: {type: pulls}}]}
  - ask: Get all the pull requests acme/web has ever had, whatever their state.
    send: GET /repos/acme/web/pulls
    with: {state: all}
    else: [{send: GET /repos/acme/web/issues, with: {type: pulls, state: all}}]
  - {ask: "Which branch is acme/web's PR #9 going to be merged into?", send: GET /repos/acme/web/pulls/9}
  - {ask: "I need the head commit SHA of pull request 9 on acme/web.", send: GET /repos/acme/web/pulls/9}
  - {ask: "Does PR 9 in acme/web modify anything under docs/?", send: GET /repos/acme/web/pulls/9/files}
  - {ask: "Give me the added and deleted line counts, file by file, for acme/web pull #9.", send: GET /repos/acme/web/pulls/9/files}
  - {ask: "When did @li create their account?", send: GET /users/li}
  - {ask: "Is the user tester a site admin?", send: GET /users/tester}
tasks:
  - ask: "In acme/web, somebody commented on the issue about the login page hanging to say which release it started with. Which release?"
    answer: ['\b1\.4\b']
  - ask: The footer link in acme/web is broken again. Find the closed issue about it and reopen it.
    sends: [{send: PATCH /repos/acme/web/issues/7, with: {state: open}}]
