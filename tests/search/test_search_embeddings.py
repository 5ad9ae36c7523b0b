"""Search by meaning, with a real model from the Hugging Face Hub."""

import subprocess
import sys

import pytest
from clinic import clinic_tools, found, search

from acigen.runtime import Role, Toolset
from acigen.runtime.planfile import dump_plan
from support.outside import missing

MODEL = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def plan():
    return clinic_tools().plan


@pytest.fixture(scope="module")
def encoder():
    try:
        from acigen.runtime.search.encoder import load_encoder

        return load_encoder(MODEL)
    except (ImportError, OSError) as error:
        missing(f"{MODEL} is not available: {error}")


@pytest.fixture
def vectors(tmp_path, monkeypatch):
    monkeypatch.setenv("ACIGEN_STATE_DIR", str(tmp_path))
    return tmp_path / "embeddings"


def test_meaning_finds_what_words_do_not(plan, encoder):
    assert "get_weather" not in found(Toolset(plan), "will it rain?")
    tools = Toolset(plan, embeddings=MODEL)
    assert found(tools, "will it rain?")[0] == "get_weather"
    assert found(tools, "delete room")[0] == "delete_room"


def test_tools_are_encoded_once_for_all_roles(plan, encoder, vectors):
    found(Toolset(plan, embeddings=MODEL), "room")
    [file] = vectors.iterdir()
    written = file.stat().st_ino
    porter = Toolset(plan, embeddings=MODEL, role=Role(domains=("rooms",)))
    assert all("room" in name for name in found(porter, "will it rain?"))
    assert file.stat().st_ino == written


def test_a_damaged_cache_is_made_again(plan, encoder, vectors):
    before = found(Toolset(plan, embeddings=MODEL), "will it rain?")
    [file] = vectors.iterdir()
    file.write_bytes(file.read_bytes()[:500])
    assert found(Toolset(plan, embeddings=MODEL), "will it rain?") == before


def test_a_folder_serves_as_well_as_a_name(plan, encoder):
    from huggingface_hub import hf_hub_download

    folder = hf_hub_download(MODEL, "tokenizer.json").removesuffix("tokenizer.json")
    assert found(Toolset(plan, embeddings=folder), "will it rain?")[0] == "get_weather"


def test_a_model_that_cannot_be_loaded_is_named(plan, encoder, tmp_path):
    def message(model):
        error = search(Toolset(plan, embeddings=str(model)), "room").error
        assert error.type == "unavailable" and str(model) in error.message
        return error.message

    assert "no such folder" in message(tmp_path / "absent")
    assert "tokenizer.json" in message(tmp_path)


def test_without_the_extra_only_embeddings_fail(plan, tmp_path):
    (tmp_path / "plan.json").write_text(dump_plan(plan), encoding="utf-8")
    script = """
import sys
sys.modules["numpy"] = sys.modules["onnxruntime"] = None
from acigen.runtime import Toolset
for model in "", "any/model":
    print(Toolset.load(sys.argv[1], embeddings=model).call("search_tools", {"query": "room"}).text)
"""
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert "search_rooms" in output and "install the `embeddings` extra" in output
