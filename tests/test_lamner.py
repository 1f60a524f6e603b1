"""LAMNER, trained on a few methods and used as people would."""

import json
import shutil

import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("javalang")

from helpers import docstrings, subject  # noqa: E402
from safetensors.torch import load_file  # noqa: E402
from tiny_checkpoints import tiny  # noqa: E402

from docgen.ensemble import networks  # noqa: E402
from docgen.ensemble.lamner import member  # noqa: E402
from docgen.ensemble.lamner.decoding import Decoder, OnlyWords, Voice  # noqa: E402
from docgen.ensemble.lamner.summariser import Summariser  # noqa: E402
from docgen.ensemble.lamner.tagger import Tagger  # noqa: E402
from docgen.ensemble.lamner.tokens import read_code  # noqa: E402
from docgen.ensemble.lamner.translator import Shape, Translator  # noqa: E402
from docgen.ensemble.lamner.vocabulary import END, START, UNKNOWN, Vocabulary  # noqa: E402
from docgen.ensemble.loading import Options, silent  # noqa: E402
from docgen.ensemble.stacked.search import Search, beam, greedy  # noqa: E402
from docgen.errors import DocgenError  # noqa: E402
from docgen.training.lamner import stages, tables, train  # noqa: E402
from docgen.training.lamner.examples import prepare  # noqa: E402
from docgen.training.lamner.recipe import Recipe  # noqa: E402
from docgen.training.loop import Schedule  # noqa: E402
from docgen.training.rows import SPLITS, Row, write_split  # noqa: E402

CPU = torch.device("cpu")
ROWS = [
    Row("python", "p", "add", "def add(a, b):\n    return a + b", "Return the sum of a and b."),
    Row("python", "p", "stop", "def stop(job):\n    job.kill()", "Kill the job, if it's running."),
    Row("java", "p", "size", "int size() { return itemCount; }", "Returns the item count."),
    Row("java", "p", "Box", "Box(URL url) { this.url = url; }", "Creates a box for a URL."),
]
CODES = [read_code(row.language, row.code) for row in ROWS]
SMALL = {"width": "8", "hidden": "32", "dropout": "0", "least-count": "1"}
BRIEF = Schedule(device="cpu", epochs=2, batch=2)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for split in SPLITS:
        write_split(folder, split, ROWS)
    return folder


@pytest.fixture(scope="module")
def model(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    schedule = Schedule(device="cpu", epochs=70, learning_rate=0.03)
    train(data, folder, schedule, SMALL | {"variant": "rencos"}, silent)
    return folder


def weights(folder):
    return networks.read(folder, "lamner")[1]


@pytest.mark.parametrize("strength", [0, 3])
@pytest.mark.parametrize("beams", [1, 3])
def test_it_can_overfit(model, beams, strength):
    drafts = Summariser.load(model, CPU).drafts(CODES, beams, strength)
    assert [best.text for best, *_ in drafts] == [row.summary for row in ROWS]


def untrained():
    torch.manual_seed(1)
    translator = Translator(Shape(20, 12, 6, 8, 0.5)).eval()
    for weight in translator.parameters():
        torch.nn.init.normal_(weight, std=0.7)
    translator.output.bias.data[[UNKNOWN, END]] += 2
    voices = [
        [Voice(torch.randint(1, 20, (length,)).tolist(), weight) for length, weight in each]
        for each in ([(n, 1.0), (9 - n, n / 2), (4, 0.0)] for n in range(1, 9))
    ]
    return Decoder(translator, Vocabulary(list("abcdefghijkl"))), voices


def assert_same(first, second):
    assert [found.ids for found in first] == [found.ids for found in second]
    for one, other in zip(first, second, strict=True):
        assert one.log_probabilities == pytest.approx(other.log_probabilities, abs=1e-4)


@pytest.mark.parametrize("count", [1, 3])
def test_beam_one_equals_greedy_and_batched_equals_single(count):
    decoder, voices = untrained()
    sources = [each[:count] for each in voices]

    def search(method, some, beams=1):
        return method([decoder], [some], OnlyWords(), Search(beams, 10))

    together = search(greedy, sources)
    assert len({len(found.ids) for found in together}) > 1
    assert min(n for found in together for n in found.ids) >= END
    assert_same(together, [search(greedy, [source])[0] for source in sources])
    assert_same(together, [best for (best,) in search(beam, sources)])
    for source, found in zip(sources, search(beam, sources, 3), strict=True):
        assert_same(found, search(beam, [source], 3)[0])


def test_training_scores_a_summary_as_decoding_does():
    decoder, voices = untrained()
    targets = [[5, 6, 7, END], [8, END]]
    logits, labels = decoder.forced([each[:1] for each in voices[:2]], targets)
    stepwise = torch.nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten())
    codes = [each[0].words for each in voices[:2]]
    whole = decoder.translator.loss(codes, [[START, *target] for target in targets])
    torch.testing.assert_close(whole, stepwise)


def test_fusion_is_the_weighted_mean_of_the_voices():
    decoder, voices = untrained()

    def chances(source):
        return decoder.forced([source], [[5, 6, END]])[0].exp()

    own, neighbour = (chances([voice]) for voice in voices[5][:2])
    torch.testing.assert_close(chances(voices[5]), (own + 3 * neighbour) / 4)


def test_a_table_holds_the_mean_of_a_words_vectors():
    corpus = prepare(ROWS, [], Recipe(least_count=1), 0)
    tagger = Tagger(stages.CharacterModels(8), 8).eval()
    places = {word: [] for word in corpus.code_words.words[END + 1 :]}
    for code in CODES:
        for word, vector in zip(code.words, torch.cat(tagger.vectors([code]), -1)[0], strict=True):
            places[word].append(vector.detach())
    means = torch.stack([torch.stack(vectors).mean(0) for vectors in places.values()])
    found = tables.learnt_tables(tagger, corpus)
    for table, wanted in zip(found.values(), means.chunk(2, 1), strict=True):
        ours, wanted = table[END + 1 :] - table[-1], wanted - wanted[-1]  # but for shift and scale
        torch.testing.assert_close(ours / ours.norm(), wanted / wanted.norm())


def test_a_token_counts_for_the_tagger_only_if_all_its_parts_are_right():
    class Splitter:
        def tag(self, codes):
            return [[code.tags[0]] * 2 + list(code.tags[2:]) for code in codes]

    scores = stages.tagger_scores(Splitter(), [read_code("python", "one_two + b")])
    assert scores["labels"] == {"identifier": pytest.approx(40), "operator": 100}
    assert (scores["micro"], scores["macro"]) == pytest.approx((400 / 7, 70))


def test_each_variant_starts_from_its_own_tables(data, tmp_path):
    base = tiny(tmp_path, "graphcodebert")
    stored = load_file(base / "model.safetensors")
    width = next(t.shape[1] for name, t in stored.items() if "word_embeddings" in name)
    found = {}
    for variant in ("lamner", "static", "semantic", "syntactic", "encoder", "joined", "scratch"):
        options = SMALL | {"variant": variant, "base": str(base)}
        train(data, tmp_path, BRIEF._replace(learning_rate=1e-4), options, silent)
        found[variant] = weights(tmp_path)["code_embedding.weight"]

    def near(*parts, whole):
        return torch.allclose(torch.cat([found[p] for p in parts], 1), found[whole], atol=2e-3)

    assert near("semantic", "syntactic", whole="lamner") and near("static", whole="lamner")
    assert near("encoder", "lamner", whole="joined") and found["encoder"].shape[1] == width
    assert not near("scratch", whole="lamner")
    train(data, tmp_path, BRIEF._replace(epochs=3), SMALL | {"variant": "static"}, silent)
    assert weights(tmp_path)["code_embedding.weight"].equal(found["static"])
    assert not found["lamner"].equal(found["static"])


@pytest.mark.parametrize("stage", ["character models", "tagger", "encoder-decoder"])
def test_a_run_that_is_stopped_in_any_stage_ends_with_the_same_weights(data, tmp_path, stage):
    options, steps = SMALL | {"dropout": "0.5"}, []

    def stop(step, *_):
        if step.endswith(stage):
            raise KeyboardInterrupt

    train(data, tmp_path / "whole", BRIEF, options, lambda step, *_: steps.append(step))
    with pytest.raises(KeyboardInterrupt):
        train(data, tmp_path, BRIEF, options, stop)
    again = []
    train(data, tmp_path, BRIEF, options, lambda step, *_: again.append(step))
    torch.testing.assert_close(weights(tmp_path), weights(tmp_path / "whole"), atol=0, rtol=0)
    learning = [[step for step in run if step.startswith("Training")] for run in (steps, again)]
    assert learning[1] == learning[0][learning[0].index(f"Training the {stage}") + 1 :]


def test_training_again_drops_the_old_library_and_mends_a_damaged_stage(data, model, tmp_path):
    shutil.copytree(model, tmp_path, dirs_exist_ok=True)
    (tmp_path / "tagger.safetensors").write_bytes(b"half")
    train(data, tmp_path, BRIEF, SMALL, silent)
    assert not (tmp_path / "library.safetensors").exists()
    assert 0 <= json.loads((tmp_path / "report.json").read_bytes())["tagger F1"]["micro"] <= 100


def test_every_loss_has_a_finite_gradient_in_mixed_precision():
    tagger, (decoder, voices) = Tagger(stages.CharacterModels(8), 8), untrained()
    models = stages.CharacterModels(8)
    with torch.autocast("cpu", torch.bfloat16):
        loss = models.loss([code.text for code in CODES]) + tagger.loss(CODES)
        loss += decoder.translator.loss([v.words for v in voices[0]], [[START, 5, END]] * 3)
    loss.backward()
    learning = [p for m in (models, tagger, decoder) for p in m.parameters() if p.requires_grad]
    assert all(weight.grad.isfinite().all() for weight in learning)


def test_the_member_proposes_and_explains(model):
    lamner = member.load({"model": model.name}, model.parent, Options(device="cpu"))
    method = subject(ROWS[0].code)
    nothing, (best, *_) = lamner.propose([method._replace(kind="class"), method])
    assert not nothing and (best.text, best.member) == (ROWS[0].summary, "lamner")
    assert -0.5 < best.signals["mean log-probability"] < 0
    assert lamner.propose([]) == [] and lamner.parts([method]) == {}

    summariser = Summariser.load(model, CPU)
    summariser.strength = 1
    fused = member.Lamner(summariser)
    assert fused.parts([method]) == {"without retrieval": [ROWS[0].summary]}
    shown = fused.explain(method)
    assert shown.summary_tokens == "return the sum of a and b".split()
    assert torch.tensor(shown.attention).shape == (7, len(shown.code_tokens))
    assert torch.tensor(shown.attention).sum(1).tolist() == pytest.approx([1] * 7)
    assert [len(votes) for votes in shown.votes.values()] == [7, 7, 7]


def test_the_commands_train_and_use_it(repo, docgen, data, model):
    repo.write("sums.py", ROWS[0].code + "\n")
    annotate = "annotate", "--min-confidence", "0", "--ensemble"
    result = docgen(*annotate, "lamner")
    assert result.status == 2 and "docgen model train lamner" in result.err

    options = [word for pair in SMALL.items() for word in ("--set", "=".join(pair))]
    assert docgen("model", "train", "lamner", data, "--epochs", 1, *options).status == 0
    assert docgen("model", "evaluate", data, "--ensemble", "lamner").status == 0
    preset = model / "lamner.toml"
    assert ROWS[0].summary in docgen("model", "explain", "sums.py:1", "--ensemble", preset).out
    assert docgen(*annotate, preset).status == 0 and docstrings(repo.read("sums.py"))["add"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "1"}, "the keys are base, code-words"),
        ({"variant": "best"}, "use lamner, semantic"),
        ({"hidden": "big"}, "hidden must be a whole number from 4"),
        ({"dropout": "nan"}, "from 0 to below 1"),
        ({"width": "7"}, "must be even"),
        ({"variant": "encoder", "base": "./nowhere"}, "no model at ./nowhere"),
    ],
)
def test_a_wrong_option_is_named(data, tmp_path, options, message):
    with pytest.raises(DocgenError, match=message):
        train(data, tmp_path, BRIEF, options, silent)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"beam": 2}, "the keys are beams, model"),
        ({"beams": 0}, "from 1 to"),
        ({"model": "."}, "cannot load the model in .*docgen model train lamner"),
    ],
)
def test_a_wrong_member_is_named(model, tmp_path, table, message):
    config, tensors = networks.read(model, "lamner")
    config["summary_words"].pop()
    networks.write_tensors(tmp_path / "lamner.safetensors", config, tensors)
    with pytest.raises(DocgenError, match=message):
        member.load(table, tmp_path, Options())
