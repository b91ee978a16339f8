"""The demo's issue tracker. Like many servers that wrap an API, it answers in JSON text, with no output schema."""

import base64
import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations
from pydantic import Field, StringConstraints

from studio.demo.backlog import CALLER, ISSUES, MILESTONES, Comment, Issue, Priority, Reason, issue_numbers
from studio.demo.rest import comment_json, issue_json, milestone_json

READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, idempotent_hint=False, open_world_hint=False)
_OVERWRITES = ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=False)

Label = Literal["bug", "feature", "checkout", "search", "accessibility", "performance", "mobile", "docs"]
Login = Literal["you", "amara", "jonas", "mei", "rafa", "priya"]
IssueNumber = Annotated[int, Field(ge=1, description="The issue's number, such as 248. This is not its id.")]
PageSize = Annotated[int, Field(ge=1, le=50, description="How many on a page.")]


def add_tracker(server: MCPServer) -> None:
    tools: list[tuple[Callable[..., str], str, ToolAnnotations]] = [
        (list_issues, "Issues", READ_ONLY),
        (get_issue, "Issue", READ_ONLY),
        (list_comments, "Comments", READ_ONLY),
        (list_milestones, "Milestones", READ_ONLY),
        (create_issue, "Create an issue", _ADDS),
        (add_comment, "Add a comment", _ADDS),
        (close_issue, "Close an issue", _OVERWRITES),
        (reopen_issue, "Reopen an issue", _OVERWRITES),
    ]
    for tool, title, annotations in tools:
        server.tool(title=title, annotations=annotations, structured_output=False)(tool)


def list_issues(
    state: Literal["open", "closed", "all"] = "open",
    query: Annotated[str, Field(description="Words that the title or the body must have.")] = "",
    label: Label | None = None,
    priority: Priority | None = None,
    assignee: Login | None = None,
    per_page: PageSize = 10,
    cursor: Annotated[str, Field(description="The next_cursor of the page before.")] = "",
) -> str:
    """Lists or searches the issues of the shop's website, newest first."""
    found = [
        issue
        for issue in ISSUES
        if state in ("all", issue.state)
        and label in (None, *issue.labels)
        and priority in (None, issue.priority)
        and assignee in (None, *issue.assignees)
        and all(word in f"{issue.title} {issue.body}".casefold() for word in query.casefold().split())
    ]
    # A cursor names an issue and not a position, so closing issues between two pages skips none.
    last_seen = _number_in(cursor) if cursor else None
    rest = [issue for issue in found if last_seen is None or issue.number < last_seen]
    page, has_more = rest[:per_page], len(rest) > per_page
    return json.dumps(
        {
            "total_count": len(found),
            "items": [issue_json(issue) for issue in page],
            "has_more": has_more,
            "next_cursor": base64.b64encode(f"before:{page[-1].number}".encode()).decode() if has_more else None,
        }
    )


def get_issue(number: IssueNumber) -> str:
    """Shows one issue."""
    return json.dumps(issue_json(_find(number)))


def list_comments(number: IssueNumber, page: Annotated[int, Field(ge=1)] = 1, per_page: PageSize = 30) -> str:
    """Lists the comments on an issue, oldest first."""
    issue = _find(number)
    return json.dumps([comment_json(issue, each) for each in issue.comments[(page - 1) * per_page : page * per_page]])


def list_milestones() -> str:
    """Lists the upcoming milestones, with how many of their issues are closed."""
    return json.dumps([milestone_json(number) for number in MILESTONES])


def create_issue(
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)],
    body: Annotated[str, Field(max_length=10_000, description="The details, in Markdown.")] = "",
    priority: Priority = "medium",
    labels: list[Label] | None = None,
    assignee: Login | None = None,
) -> str:
    """Opens a new issue. The demo forgets it when it restarts."""
    now = datetime.now(UTC)
    issue = Issue(next(issue_numbers), title, body, CALLER, priority, now, now, list(dict.fromkeys(labels or ())))
    issue.assignees = [assignee] if assignee else []
    ISSUES.insert(0, issue)
    return json.dumps(issue_json(issue))


def add_comment(
    number: IssueNumber,
    body: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000),
        Field(description="The comment, in Markdown."),
    ],
) -> str:
    """Comments on an issue. The demo forgets the comment when it restarts."""
    issue, comment = _find(number), Comment(CALLER, body, datetime.now(UTC))
    issue.comments.append(comment)
    issue.updated_at = comment.created_at
    return json.dumps(comment_json(issue, comment))


def close_issue(number: IssueNumber, reason: Reason = "completed") -> str:
    """Closes an issue. The demo forgets this when it restarts."""
    issue = _find(number)
    if issue.reason != reason:
        issue.reason = reason
        issue.closed_at = issue.updated_at = datetime.now(UTC)
    return json.dumps(issue_json(issue))


def reopen_issue(number: IssueNumber) -> str:
    """Reopens a closed issue. The demo forgets this when it restarts."""
    issue = _find(number)
    if issue.closed_at:
        issue.closed_at, issue.reason, issue.updated_at = None, None, datetime.now(UTC)
    return json.dumps(issue_json(issue))


def _find(number: int) -> Issue:
    if issue := next((each for each in ISSUES if each.number == number), None):
        return issue
    raise ToolError(f"There is no issue {number}. Give an issue's number, such as {ISSUES[0].number}, and not its id.")


def _number_in(cursor: str) -> int:
    try:
        return int(base64.b64decode(cursor, validate=True).removeprefix(b"before:"))
    except ValueError:
        raise ToolError("That cursor is not valid. Give the next_cursor of an earlier page, or none.") from None
