import pytest
from designing import api

from acigen.runtime.planfile import dump_plan
from acigen.spec.ir import InputError
from support import make_tools

CATS = api({"GET /cats": {}})


def settings(secret):
    url = f"https://ann:{secret}@cats.example"
    return [
        {"store": f"redis://:{secret}@cats.example"},
        {"services": {"api": {"base_url": url}}},
        {"services": {"api": {"headers": {"X-API-Key": secret}}}},
        {"profiles": {"test": {"token_url": {"api": url}}}},
    ]


@pytest.mark.parametrize("config", settings("hush"))
def test_a_secret_that_is_spelt_out_is_refused_and_not_repeated(config):
    with pytest.raises(InputError, match="would be written to plan") as failure:
        make_tools(CATS, config)
    assert "hush" not in str(failure.value)


@pytest.mark.parametrize("config", settings("${HUSH}"))
def test_a_variable_may_stand_for_it(project, config):
    config.get("services", {}).get("api", {})["spec"] = "api.json"
    assert list(project.design(config, api=CATS)) == ["search_cats"]


def test_a_server_loses_its_password():
    plan = make_tools(CATS | {"servers": [{"url": "https://ann:hush@cats.example/v1"}]}).plan
    assert "https://cats.example/v1" in dump_plan(plan) and "hush" not in dump_plan(plan)
