import shutil
from itertools import permutations

import pytest

pytest.importorskip("torch")

import torch
from tiny_checkpoints import ROWS, WRITERS, data_set, stack_of, tiny, trained

from docgen.ensemble import networks, presets
from docgen.ensemble.hub.models import HubWriter
from docgen.ensemble.loading import Options
from docgen.ensemble.records import Subject
from docgen.ensemble.stacked import member
from docgen.ensemble.stacked.choice import Choice, Draft, sentence
from docgen.ensemble.stacked.graph import GraphWriter, Sizes
from docgen.ensemble.stacked.graph_input import GraphBatch, GraphReader
from docgen.ensemble.stacked.rules import NAMES, Rule
from docgen.ensemble.stacked.search import Search, beam, greedy
from docgen.errors import DocgenError
from docgen.source.facts import Facts
from docgen.training.stacked_fusion import learn_rule
from docgen.training.stacked_start import warm_start

SHORT = Search(longest=20, no_repeat=0)
SUBJECTS = [Subject(row.language, "m", row.name, "function", row.code, Facts()) for row in ROWS]
CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    return stack_of(tmp_path_factory, "codet5", "graph")


@pytest.fixture
def untrained(tmp_path):
    vocabulary = HubWriter(tiny(tmp_path, "flan")).vocabulary
    return GraphWriter.on(tiny(tmp_path, "graphcodebert"), vocabulary, Sizes())


@pytest.mark.parametrize("name", [*WRITERS, "graph"])
def test_every_architecture_overfits_a_few_examples(tmp_path_factory, name):
    stack, methods = stack_of(tmp_path_factory, name)
    drafts = stack.drafts(methods[: len(ROWS)], Rule(), Search(no_repeat=0))
    assert [own[0].text for own in drafts] == [row.summary for row in ROWS]
    shown = stack.explain(methods[0], "Add two numbers.")
    assert torch.tensor(shown.attention).shape == (3, len(shown.code_tokens))
    assert [sum(row) for row in shown.attention] == pytest.approx([1, 1, 1])


def test_the_mask_of_a_worked_example(untrained):
    graph = untrained.read("python", "a = xy\nb = a")
    pieces = untrained.read.tokenizer.convert_ids_to_tokens(graph.ids)
    assert pieces == ["<s>", "a", "Ġ=", "Ġ", "x", "y", "Ġb", "Ġ=", "Ġa", "</s>"]
    batch = GraphBatch.of([graph, untrained.read("python", ROWS[1].code)], CPU)
    mask, present = batch.mask()[0], batch.present()[0]
    rows = ["".join(".#"[seen] for seen in row) for row in mask[present][:, present].tolist()]
    assert [f"{row[:10]} {row[10:]}" for row in rows] == [
        "########## ####",  # <s>
        "########## #...",  # a
        "########## ....",  # =
        "########## .#..",  # the three pieces of xy
        "########## .#..",
        "########## .#..",
        "########## ..#.",  # b
        "########## ....",  # =
        "########## ...#",  # a
        "########## ####",  # </s>
        ".#........ ##..",  # the node of a comes from xy
        "...###.... .#..",  # xy comes from nowhere
        "......#... ..##",  # b comes from the second a
        "........#. #..#",  # which comes from the first
    ]
    assert not mask[present][:, ~present].any()


def test_nodes_are_the_mean_of_their_pieces_at_position_zero(untrained):
    given = {}
    untrained.encoder.register_forward_pre_hook(
        lambda _, __, keywords: given.update(keywords), with_kwargs=True
    )
    graph = untrained.read("python", "a = xy\nb = a")
    batch = GraphBatch.of([graph], CPU)
    states, present = untrained.encode(batch)[0], batch.present()[0]
    assert given["position_ids"][0, present].tolist() == [*range(2, 12), 0, 0, 0, 0]
    pieces = untrained.encoder.get_input_embeddings().weight[graph.ids[3:6]]
    assert torch.allclose(given["inputs_embeds"][0, present][11], pieces.mean(0))
    cut = batch._replace(edges=torch.zeros_like(batch.edges))
    assert not torch.allclose(untrained.encode(cut)[0][present], states[present], atol=1e-3)


def test_without_nodes_the_encoder_is_the_pretrained_one(untrained, tmp_path):
    import transformers

    graph = GraphReader(untrained.read.tokenizer, 256, 0)("java", ROWS[3].code)
    original = transformers.RobertaModel.from_pretrained(tmp_path / "graphcodebert")
    wanted = original(torch.tensor([graph.ids])).last_hidden_state
    states = untrained.encode(GraphBatch.of([graph], CPU))
    assert torch.allclose(states[:, : len(graph.ids)], wanted, atol=1e-5)


def test_a_cut_method_keeps_only_whole_nodes(untrained):
    graph = GraphReader(untrained.read.tokenizer, 30, 5)("python", "a = b + xyz\n" * 50)
    assert (len(graph.ids), len(graph.spans)) == (30, 5)
    assert graph.spans.max() < 30 and graph.edges.max() < 5
    assert untrained.read("python", "a = '</s>'").ids.count(graph.ids[-1]) == 1


@torch.no_grad()
def test_the_six_layer_decoder_gives_the_same_with_its_cache_and_after_saving(untrained, tmp_path):
    warm_start(untrained, [[5, 6]])
    assert len(untrained.decoder.layers) == 6
    sources = [untrained.read(row.language, row.code) for row in ROWS[:2]]
    tokens = torch.randint(untrained.vocabulary.size, (4, 5), generator=torch.manual_seed(0))
    whole = untrained.open(sources, 2).feed(tokens)
    untrained.save(tmp_path / "saved")
    cursor = GraphWriter.load(tmp_path / "saved").open(sources, 2)
    steps = [cursor.feed(part) for part in tokens.split([0, 1, 3, 1], 1)]
    assert whole.shape == (4, 6, untrained.vocabulary.size)
    assert torch.allclose(torch.cat(steps, 1), whole, atol=1e-4)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (Rule("mean"), [0.7, 0.5, 0.8]),
        (Rule("max"), [0.6, 0.3, 0.7]),
        (Rule("weighted-mean", (2, 1)), [1.3, 0.8, 0.9]),
        (Rule("weighted-max", (2, 1)), [1.2, 0.6, 0.7]),
        (Rule("double"), [6 + 0.8, 3 + 1.6, 1 + 5.6]),
        (Rule("double", (10, 2)), [6 + 0.6, 3 + 0.4, 1 + 1.4]),
        (Rule("product", (2, 1)), [0.036, 0.018, 0.007]),
        (Rule("confident-mean"), [0.36 + 0.07, 0.18 + 0.14, 0.06 + 0.49]),
    ],
)
def test_rules_by_hand(rule, expected):
    fused = rule(torch.tensor([[0.6, 0.3, 0.1], [0.1, 0.2, 0.7]]).log().unbind())
    assert fused.exp().tolist() == pytest.approx([p / sum(expected) for p in expected], rel=1e-5)


@pytest.mark.parametrize("name", NAMES)
def test_one_beam_equals_greedy(pair, name):
    stack, methods = pair
    arguments = stack.writers, list(zip(*methods, strict=True)), Rule(name), SHORT
    for (one,), other in zip(beam(*arguments), greedy(*arguments), strict=True):
        assert one.ids == other.ids
        assert one.log_probabilities == pytest.approx(other.log_probabilities, abs=1e-4)


@pytest.mark.parametrize(
    ("names", "rule", "search"),
    [
        (("codet5", "graph"), "double", SHORT),
        (("codet5", "graph"), "mean", SHORT._replace(apart=True)),
        (("codet5", "graph"), "product", SHORT._replace(beams=3, no_repeat=2)),
        (("llama", "graph", "flan"), "rescore", SHORT._replace(beams=2)),
    ],
)
def test_batched_equals_single(tmp_path_factory, names, rule, search):
    stack, methods = stack_of(tmp_path_factory, *names)
    for method, drafts in zip(methods, stack.drafts(methods, Rule(rule), search), strict=True):
        (alone,) = stack.drafts([method], Rule(rule), search)
        assert [draft.text for draft in drafts] == [draft.text for draft in alone]
        assert drafts[0].log_probabilities == pytest.approx(alone[0].log_probabilities, abs=1e-3)


@torch.no_grad()
def test_in_step_members_vote_on_one_prefix_and_apart_on_their_own(pair):
    stack, methods = pair

    def fused_along(sources, prefixes):
        parts = zip(stack.writers, sources, prefixes, strict=True)
        votes = [writer.forced(own, [ids])[0][0].log_softmax(-1) for writer, own, ids in parts]
        return Rule()([vote[: min(map(len, prefixes))] for vote in votes]).argmax(-1).tolist()

    differences = 0
    for first, second in permutations(methods[:4], 2):  # so that the members disagree
        sources = [[first[0]], [second[1]]]
        (in_step,) = greedy(stack.writers, sources, Rule(), SHORT)
        assert in_step.ids == fused_along(sources, [in_step.ids] * 2)
        own = [greedy([stack.writers[n]], [sources[n]], Rule(), SHORT)[0].ids for n in (0, 1)]
        (apart,) = greedy(stack.writers, sources, Rule(), SHORT._replace(apart=True))
        assert apart.ids[: min(map(len, own))] == fused_along(sources, own)
        differences += apart.ids != in_step.ids
    assert differences


def test_rescoring_follows_the_weights(tmp_path_factory):
    stack, methods = stack_of(tmp_path_factory, "llama", "graph")
    method = [methods[0][0], methods[3][1]]
    for weights, row in ((99, 1), ROWS[0]), ((1, 99), ROWS[3]):
        (drafts,) = stack.drafts([method], Rule("rescore", weights), SHORT)
        assert Choice().best(drafts) == row.summary


@pytest.mark.parametrize("name", ["weighted-mean", "product", "confident-mean"])
def test_learning_finds_the_weights_that_made_the_data(name):
    torch.manual_seed(0)
    votes = (2 * torch.randn(2, 6000, 8)).log_softmax(-1)
    truth = Rule(name, (0.75, 0.25), 1.0)
    right = truth(votes.unbind()).exp().multinomial(1)
    learned = learn_rule(name, votes.gather(2, ((right + torch.arange(8)) % 8).expand(2, -1, -1)))
    assert learned.weights == pytest.approx(truth.weights, abs=0.04)
    assert learned.trust == pytest.approx(float(name == "confident-mean"), abs=0.3)


def test_choices():
    short, long = Draft("Close.", [-1.0] * 2), Draft("Return the name of it.", [-0.6] * 5)
    others = [Draft("Return the name.", [-0.5] * 5), Draft("Get the name of it.", [-0.7] * 5)]
    assert Choice(length=0).best([short, long, *others]) == short.text
    assert Choice(length=1).best([short, long, *others]) == others[0].text
    assert Choice(consensus=True).best([short, long, *others]) == long.text
    cut = Draft("Return the", [-0.1] * 2, is_whole=False)
    assert [c.text for c in member.candidates([cut, short], Choice(), "hub")] == ["Close."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("returns the name , if any .", "Returns the name, if any."),
        ("Parse it. Then more", "Parse it."),
        ("Read a file, e.g. a .zip of v1.2", "Read a file, e.g. a .zip of v1.2."),
        ('Close it." And more', "Close it."),
        ('Return "yes"', 'Return "yes".'),
        ("toString for nodes", "toString for nodes."),
        ("This Java method adds a row.", "Adds a row."),
        ("This method is slow.", "This method is slow."),
        (" . ", ""),
    ],
)
def test_a_draft_becomes_one_sentence(text, expected):
    assert sentence(text) == expected


def test_the_member_proposes_shows_its_parts_and_explains(tmp_path_factory):
    (folder,) = {trained(tmp_path_factory, name).parent for name in ("codet5", "graph")}
    table = {"models": [{"model": "codet5"}, {"model": "graph"}], "languages": ["python"]}
    loaded = member.load(table, folder, Options(device="cpu"))
    subjects = [SUBJECTS[0], SUBJECTS[0]._replace(kind="class"), SUBJECTS[2]]
    (best, *_), container, java = loaded.propose(subjects)
    assert (best[:3], container, java) == (("Add two numbers.", "stacked", "best"), [], [])
    assert -1 < best.signals["mean log-probability"] < 0
    assert loaded.parts(subjects) == {name: [best.text, "", ""] for name in ("codet5", "graph")}
    shown = loaded.explain(SUBJECTS[0])
    assert shown.summary_tokens == ["Add", "two", "numbers."]
    assert [len(votes) for votes in shown.votes.values()] == [3, 3]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"colour": 1}, "unknown key 'colour'; the keys are apart, beams"),
        ({"models": ["graph"]}, "needs `models`"),
        ({"models": [{}]}, "either `model` or `trained`"),
        ({"models": [{"trained": "graph"}]}, "docgen model train graph"),
        ({"models": [{"model": "./gone"}]}, "no model at .*gone"),
        ({"rule": "median"}, "unknown rule"),
        ({"rule": "learned"}, "docgen model train fusion"),
        ({"weights": [1, 2]}, "takes no weights"),
        ({"rule": "product", "weights": [1]}, "each of the 2 models"),
        ({"rule": "product", "weights": [1, "2"]}, "each of the 2 models"),
        ({"beams": "4"}, "beams must be a whole number"),
        ({"beams": 2, "apart": True}, "one beam"),
        ({"languages": ["go"]}, "python and java"),
        ({}, 'llama and graph have different vocabularies.*"rescore"'),
    ],
)
def test_a_wrong_table_is_named(tmp_path_factory, table, message):
    (folder,) = {trained(tmp_path_factory, name).parent for name in ("llama", "graph")}
    with pytest.raises(DocgenError, match=message):
        member.load({"models": [{"model": "llama"}, {"model": "graph"}]} | table, folder, Options())


def summaries(docgen, ensemble):
    result = docgen(
        "annotate", "m.py", "--ensemble", ensemble, "--min-confidence", 0, "--format", "json"
    )
    assert result.status == 0, result.err
    return {entry["name"]: entry["summary"] for entry in result.json["written"]}


def test_from_training_to_annotate(tmp_path_factory, folder, docgen):
    data = data_set(tmp_path_factory.mktemp("data"))
    folder.write("m.py", ROWS[1].code + "\n")
    assert "docgen model train hub" in docgen("annotate", "--ensemble", "stacked").err
    shutil.copytree(trained(tmp_path_factory, "codet5"), networks.trained("hub"))
    assert "keys are base," in docgen("model", "train", "graph", data, "--set", "x=1").err
    base = f"base={tiny(data, 'graphcodebert')}"
    assert docgen("model", "train", "graph", data, "--set", base, "--epochs", 1).status == 0
    fusion = "model", "train", "fusion", data, "--set", "beams=2", "--output", "our fusion"
    assert docgen(*fusion).status == 0 and summaries(docgen, "our fusion/preset.toml")["total"]
    shutil.copytree("our fusion", networks.trained("fusion"))
    folder.write("m.py", ROWS[1].code + "\n")
    assert summaries(docgen, "stacked")["total"]
    folder.write("m.py", ROWS[1].code + "\n")
    preset = 'format = 1\n[[members]]\nkind = "hub"\ntrained = "hub"\n'
    assert summaries(docgen, folder.write("own.toml", preset))["total"] == ROWS[1].summary


@pytest.mark.parametrize("name", ["llama", "graph"])
def test_a_model_trained_elsewhere_has_a_preset(tmp_path_factory, folder, docgen, name):
    folder.write("m.py", ROWS[1].code + "\n")
    preset = trained(tmp_path_factory, name) / "preset.toml"
    assert summaries(docgen, preset)["total"]
    own, shipped = (presets.load(str(name), folder.path) for name in (preset, "stacked"))
    assert own.min_confidence == shipped.min_confidence


def test_frozen_layers_stay_and_the_rest_of_the_encoder_learns(tmp_path, docgen):
    base, output = tiny(tmp_path, "graphcodebert"), tmp_path / "graph"
    pairs = f"base={base}", f"partner={tiny(tmp_path, 'codet5')}", "layers=1", "frozen=1"
    options = [word for pair in pairs for word in ("--set", pair)]
    command = "model", "train", "graph", data_set(tmp_path / "data"), "--output", output, *options
    assert docgen(*command, "--epochs", 1).status == 0
    after = GraphWriter.load(output)
    before = GraphWriter.on(base, after.vocabulary, Sizes()).encoder.state_dict()
    moved = [k for k, v in after.encoder.state_dict().items() if not torch.equal(v, before[k])]
    assert moved and all(name.startswith("encoder.layer.1.") for name in moved)
    assert "frozen must be a whole number from 0" in docgen(*command, "--set", "frozen=-1").err
