"""Prepares a generation: the brief for the model, and the key under which the result is cached."""

from dataclasses import dataclass

from django.conf import settings

from genui.author import GenerationInputs, PromptError, Prompts, estimate_tokens, generation_key
from studio.actions.errors import RefusedError
from studio.models import Team, Tool
from studio.queries.authoring import Assignment, TeamContext
from studio.queries.llm import model_of


@dataclass(frozen=True)
class Plan:
    tool: Tool
    assignment: Assignment
    inputs: GenerationInputs
    key: str
    is_cached: bool


class Planner:
    def __init__(self, team: Team) -> None:
        """Raises RefusedError if the team cannot generate at all."""
        if (model := model_of(team)) is None:
            raise RefusedError("No model is set. An owner can set one on the team's Model page.")
        try:
            self.prompts = Prompts(settings.PROMPTS_DIR)
        except PromptError as error:
            raise RefusedError(f"An operator must correct the prompts in GENUI_PROMPTS_DIR. {error}") from None
        self.team_context = TeamContext(team)
        self._team, self._model = team, model

    def plan(self, tool: Tool, assignment: Assignment) -> Plan:
        if tool.removed_at:
            raise RefusedError(f"{tool.server} no longer lists {tool}.")
        inputs = self.team_context.inputs(tool, assignment)
        key = generation_key(inputs, self._model, self.prompts)
        return Plan(tool, assignment, inputs, key, self._team.cache_entries.filter(key=key).exists())

    def estimate(self, plan: Plan) -> int:
        """Estimates the generation's tokens, assuming that no repair is needed."""
        return 0 if plan.is_cached else estimate_tokens(plan.inputs, self.prompts)
