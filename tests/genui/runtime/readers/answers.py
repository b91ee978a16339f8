"""Invented answers, in the shapes that servers use when they write for people to read."""

SEARCH = """\
Answer: Steep it for two minutes.

Detailed Results:

Title: Brewing sencha
URL: https://a.example/sencha
Content: # Sencha

Use water at **70 °C**.

Note: boiling water makes it bitter.

Title: Water for tea
URL: https://b.example/water
Content: Soft water is best.

1. Filter it
2. Boil it once"""

SECTIONS = """\
# Results for "checkout"

Found **2** issues:

## 1. [SHOP-4F](https://errors.example/SHOP-4F)

**TypeError: cart is undefined**

- **Status**: unresolved
- **Users**: 41
- **Culprit**: `pay(cart.js)`

## 2. [SHOP-51](https://errors.example/SHOP-51)

**Timeout in /orders**

- **Status**: resolved
- **Users**: 3
- **Culprit**: `list`

## Next steps

- Ask for an issue's details"""

SECTIONS_WITH_BODIES = """\
## ENG-12: Fix login
**Status:** Todo | **Assignee:** Ann

It fails on Safari.

### Steps
Sign in twice.

---

## ENG-14: Add export
**Status:** Done | **Assignee:** Bo

As CSV."""

RULED = """\
Each result has:
- Library ID: the name to ask for
- Description: a short summary

----------

- Title: Kettle
- Library ID: /tea/kettle
- Description: Boils `water`
- Trust Score: 9.1
----------
- Title: Pot
- Library ID: /tea/pot
- Description: Holds tea
- Trust Score: 7"""

TASKS = """\
- Buy milk
  Due: 2026-03-02
  Priority: 4

- Call the bank

- Book the train
  Description: Window seat
  Due: 2026-03-04
  Priority: 1"""

EVENTS = """\
Retrieved 2 events:
- "Standup" (Starts: 2026-03-02T09:00:00Z, Ends: 2026-03-02T09:15:00Z) ID: e1 | Link: https://cal.example/e1
- "Lunch (team)" (Starts: 2026-03-02T12:00:00Z, Ends: 2026-03-02T13:00:00Z) ID: e2 | Link: https://cal.example/e2"""

FILES = """\
Found 2 files:
- Name: "Budget" (ID: f1, Size: 120, Modified: 2026-03-01) Link: https://files.example/f1
- Name: "Plan" (ID: f2, Size: 80, Modified: 2026-02-01) Link: https://files.example/f2"""

ISSUES = """\
Found 2 issues:
- ENG-1: Fix login
  Status: Todo
  https://issues.example/ENG-1
- ENG-2: Export: add CSV
  Status: Done
  https://issues.example/ENG-2"""

STORIES = """\
1. **Show: a tiny kettle**
   Points: 120 | Author: ann | Comments: 40

2. **Why tea cools**
   Points: 8 | Author: bo | Comments: 0

Pass page=2 for more."""

LINKS = """\
1. [Brewing sencha](https://a.example/sencha) - Two minutes, at 70 °C.
2. [Water [2026]](https://b.example/water_(soft)) - Soft water is best."""

ONE_LINERS = "Projects:\n- Website (ID: 123) [open]\n- Spring sale (EU) (ID: 124) [closed]"

AGENDA = """\
## Monday
- 2026-03-02 09:00 - 09:30: Standup
- 2026-03-02 12:00 - 13:00: Lunch

## Tuesday
- 2026-03-03 09:00 - 09:30: Standup"""

CHAT = "[2026-03-01 10:00] ann: Is it out?\n[2026-03-01 10:02] Bo Lind: Yes:\nversion 4\n[2026-03-01 10:03] ann: Thanks"

BANNERS = """\
=== Message from Ann (U12) at 2026-03-01 10:00:00 UTC ===
Is it out?

=== Message from Bo (U14) at 2026-03-01 10:02:00 UTC ===
Note: not yet"""

MAIL = """\
Subject: Renewal
From:    Ann <ann@example.com>
Date: 2026-03-01

--- BODY ---
Hi Bo,

Total: 48,000 USD"""

ISSUE = """\
# ENG-12: Fix login

**Status**: In Progress
**Assignee**: [Ann](https://issues.example/ann)
**Link**: [Open](https://issues.example/ENG-12)

## Description

It fails on **Safari**.

```
Status: 500
```

## Comments (2)

**Bo** (2026-03-01):
Seen it too.

**Ann** (2026-03-02):
Fixed.

Please check."""

NOTE = "---\ntitle: Tea\ntags:\n  - green\n  - japan\n---\n# Sencha\n\nSteep it briefly."
