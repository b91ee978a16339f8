from dataclasses import fields

import pytest

from genui.host_profiles import HOST_PROFILES, HostProfile


@pytest.mark.parametrize("profile", HOST_PROFILES.values(), ids=HOST_PROFILES)
def test_each_fact_has_its_source(profile):
    nothing_known, names = HostProfile(profile.label, profile.sources), {each.name for each in fields(profile)}
    stated = {name for name in names if getattr(profile, name) != getattr(nothing_known, name)}
    assert stated <= profile.sources.keys() <= names
