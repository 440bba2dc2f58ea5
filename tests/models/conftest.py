import pytest

from gaokao_qa import train

RECIPE = """
reader = "span"
kind = "span"
encoder = '{encoder}'
batch_tokens = 500
batches_a_step = 1
network = {{ name = "retro_reader", adapter_rank = 8, frozen_layers = 1, head_width = 32 }}
reading = {{ least = 96, most = 176, margin = 4.0, sure = 0.8 }}
own_files = {{ name = "own", learning_rate = 1e-3, passes = {{ own = 2 }} }}
stages = [{{ name = "only", learning_rate = 1e-2, passes = {{ sample = 150 }} }}]
sources.sample = {{ file = '{sample}', terms = "model-written" }}
"""


@pytest.fixture(scope="package", autouse=True)
def cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("缓存 folder")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAOKAO_QA_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="package")
def recipe(tmp_path_factory, tiny_encoder, sample):
    path = tmp_path_factory.mktemp("recipe") / "tiny.toml"
    path.write_text(RECIPE.format(encoder=tiny_encoder, sample=sample), encoding="utf-8")
    return path


@pytest.fixture(scope="package")
def weights(tmp_path_factory, recipe, cache):
    """The tiny encoder, trained until it knows the sample file by heart."""
    folder = tmp_path_factory.mktemp("weights")
    train(recipe, folder)
    return folder
