"""Writes the backlog as a REST API would, with all the ids, URLs and nesting that a view has to see past."""

import base64
from datetime import datetime, timedelta
from typing import Any
from zlib import crc32

from studio.demo.backlog import ISSUES, LABELS, MILESTONES, PEOPLE, STARTED, Comment, Issue

Json = dict[str, Any]

_SITE, _API = "https://tracker.example.com", "https://api.tracker.example.com/v3"
_PROJECT_PAGE, _PROJECT_API = f"{_SITE}/kitchen/storefront", f"{_API}/projects/kitchen/storefront"


def issue_json(issue: Issue) -> Json:
    url = f"{_PROJECT_API}/issues/{issue.number}"
    return {
        **_ids("Issue", 1_930_442_000 + issue.number * 7919),
        "url": url,
        "project_url": _PROJECT_API,
        "comments_url": f"{url}/comments",
        "events_url": f"{url}/events",
        "html_url": f"{_PROJECT_PAGE}/issues/{issue.number}",
        "number": issue.number,
        "title": issue.title,
        "state": issue.state,
        "state_reason": issue.reason,
        "priority": issue.priority,
        "locked": False,
        "user": _user_json(issue.user),
        "labels": [_label_json(name) for name in issue.labels],
        "assignees": [_user_json(login) for login in issue.assignees],
        "milestone": milestone_json(issue.milestone) if issue.milestone else None,
        "comments": len(issue.comments),
        "created_at": _time(issue.created_at),
        "updated_at": _time(issue.updated_at),
        "closed_at": _time(issue.closed_at),
        "body": issue.body.strip(),
    }


def comment_json(issue: Issue, comment: Comment) -> Json:
    return {
        **_ids("Comment", comment.id),
        "url": f"{_PROJECT_API}/issues/comments/{comment.id}",
        "issue_url": f"{_PROJECT_API}/issues/{issue.number}",
        "html_url": f"{_PROJECT_PAGE}/issues/{issue.number}#comment-{comment.id}",
        "user": _user_json(comment.user),
        "created_at": _time(comment.created_at),
        "updated_at": _time(comment.created_at),
        "body": comment.body,
    }


def milestone_json(number: int) -> Json:
    milestone, states = MILESTONES[number], [issue.state for issue in ISSUES if issue.milestone == number]
    return {
        **_ids("Milestone", 11_402_300 + number * 61),
        "url": f"{_PROJECT_API}/milestones/{number}",
        "html_url": f"{_PROJECT_PAGE}/milestones/{number}",
        "number": number,
        "title": milestone["title"],
        "description": milestone["description"],
        "state": "open",
        "open_issues": states.count("open"),
        "closed_issues": states.count("closed"),
        "percent_complete": round(100 * states.count("closed") / len(states)),
        "due_on": (STARTED + timedelta(days=milestone["due_in_days"])).date().isoformat(),
    }


def _user_json(login: str) -> Json:
    user_id = crc32(login.encode()) % 10**7
    return {
        "login": login,
        **_ids("User", user_id),
        "name": PEOPLE[login],
        "avatar_url": f"https://avatars.tracker.example.com/u/{user_id}?v=4",
        "url": f"{_API}/users/{login}",
        "html_url": f"{_SITE}/{login}",
        "type": "User",
    }


def _label_json(name: str) -> Json:
    colour, description = LABELS[name]
    ids = _ids("Label", crc32(name.encode()))
    return {**ids, "url": f"{_PROJECT_API}/labels/{name}", "name": name, "color": colour, "description": description}


def _ids(kind: str, number: int) -> Json:
    return {"id": number, "node_id": base64.b64encode(f"{kind}:{number}".encode()).decode()}


def _time(moment: datetime | None) -> str | None:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None
