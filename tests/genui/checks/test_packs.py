import pytest

from genui.checks import Report
from genui.checks.static import check_statically
from tests.genui.checks.support import ORDERS, subject
from tests.support.packs import LISBON, MAP_VIEW, MAPS, packs_of


def faults_of(root, data):
    return Report(tuple(check_statically(subject(root, data, packs=packs_of(MAPS))))).faults


def test_a_component_that_fits_its_data_has_no_fault():
    assert faults_of(MAP_VIEW, LISBON) == []


@pytest.mark.parametrize(
    ("properties", "data", "words"),
    [
        ({}, {"rows": ORDERS}, '"latitude" is required, and there is no value'),
        ({}, LISBON | {"latitude": 91}, '"latitude" is at most 90'),
        ({"zoom": "far"}, LISBON, '"zoom" needs a whole number'),
        ({"label": {"field": "town"}}, LISBON, 'There is no field "town"'),
    ],
)
def test_one_mistake_is_one_fault(properties, data, words):
    [fault] = faults_of(MAP_VIEW | ({"properties": properties} if properties else {}), data)
    assert words in fault
