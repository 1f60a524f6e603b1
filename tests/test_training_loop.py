import pytest

torch = pytest.importorskip("torch")

from docgen.ensemble import networks  # noqa: E402
from docgen.ensemble.loading import silent  # noqa: E402
from docgen.errors import DocgenError  # noqa: E402
from docgen.training import loop  # noqa: E402
from docgen.training.loop import Schedule, fit  # noqa: E402

EXAMPLES = [[float(n % 5)] * (1 + n % 7) for n in range(30)]
SCHEDULE = Schedule(device="cpu", epochs=4, batch=4, learning_rate=0.05)


def network():
    torch.manual_seed(1)
    layers = torch.nn.Linear(1, 8), torch.nn.Dropout(0.1), torch.nn.Linear(8, 1)
    layers[0].requires_grad_(False)
    return torch.nn.Sequential(*layers)


def train(file, schedule=SCHEDULE, progress=silent, seen=None, **more):
    module = network()

    def loss(batch):
        if seen is not None:
            seen.append(batch)
        inputs = torch.tensor([example[:1] for example in batch])
        return torch.nn.functional.mse_loss(module(inputs), 2 * inputs)

    return module, fit(module, EXAMPLES, loss, schedule, file, progress, **more)


def stop_halfway(label, done, total):
    if done > total / 2:
        raise KeyboardInterrupt


def test_it_learns_and_leaves_frozen_weights_alone(tmp_path):
    module, fitted = train(tmp_path / "state", SCHEDULE._replace(epochs=30))
    assert module(torch.tensor([3.0])).item() == pytest.approx(6, abs=0.5)
    assert torch.equal(module[0].weight, network()[0].weight)
    assert fitted.examples == 900 and not module.training and not list(tmp_path.iterdir())


def test_an_epoch_shows_each_example_once_among_its_like(tmp_path):
    seen = []
    train(tmp_path / "state", SCHEDULE._replace(epochs=1), seen=seen)
    assert sorted(example for batch in seen for example in batch) == sorted(EXAMPLES)
    assert all(len(batch[-1]) - len(batch[0]) <= 1 for batch in seen)


def test_a_stopped_run_ends_where_an_unbroken_one_does(tmp_path):
    whole, _ = train(tmp_path / "state")
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "state", progress=stop_halfway)
    stored = networks.read_tensors(tmp_path / "state", "")[1]
    assert sum(name.startswith("weight.") for name in stored) == 2
    with pytest.raises(DocgenError, match="other data, seed"):
        train(tmp_path / "state", SCHEDULE._replace(seed=5))
    seen = []
    resumed, fitted = train(tmp_path / "state", seen=seen)
    assert torch.equal(resumed[2].weight, whole[2].weight)
    assert (len(seen), fitted.examples) == (15, 120)


def test_a_run_that_dies_while_its_result_is_saved_loses_no_step(tmp_path):
    def die(fitted):
        raise SystemExit

    whole, _ = train(tmp_path / "state")
    with pytest.raises(SystemExit):
        train(tmp_path / "state", save=die)
    seen, saved = [], []
    resumed, fitted = train(tmp_path / "state", seen=seen, save=saved.append)
    assert torch.equal(resumed[2].weight, whole[2].weight)
    assert (seen, saved, fitted.examples) == ([], [fitted], 120)
    assert not list(tmp_path.iterdir())


def test_a_state_knows_its_base_and_one_that_does_not_still_resumes(tmp_path):
    file, seen = tmp_path / "state", []
    with pytest.raises(KeyboardInterrupt):
        train(file, progress=stop_halfway, base="one")
    with pytest.raises(DocgenError, match=r"another model.*remove it"):
        train(file, base="two")
    config, tensors = networks.read_tensors(file, "")
    del config["base"]
    networks.write_tensors(file, config, tensors)
    train(file, seen=seen, base="two")
    assert len(seen) == 15


def test_the_clock_ends_a_run(tmp_path):
    _, fitted = train(tmp_path / "state", Schedule(device="cpu", minutes=1e-9, batch=5))
    assert fitted.examples == 5


def test_the_weights_of_the_best_epoch_stay(tmp_path):
    module, losses, weights = network(), iter([3, 1, 2, 2]), []

    def validate():
        weights.append(module[2].weight.clone())
        return next(losses)

    def loss(batch):
        return module(torch.ones(1)).sum()

    fit(module, EXAMPLES, loss, SCHEDULE, tmp_path / "state", silent, validate=validate)
    assert torch.equal(module[2].weight, weights[1]) and not torch.equal(weights[1], weights[3])


def test_divergence_is_an_error(tmp_path):
    with pytest.raises(DocgenError, match="diverged"):
        train(tmp_path / "state", SCHEDULE._replace(learning_rate=1e30))


def test_a_run_that_diverged_can_be_run_again_more_gently(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_SAVE_EVERY", 0)
    with pytest.raises(DocgenError, match="diverged"):
        train(tmp_path / "state", SCHEDULE._replace(learning_rate=1e30))
    module, _ = train(tmp_path / "state")
    assert module(torch.ones(1)).isfinite()


def test_running_out_of_memory_names_the_cure(tmp_path):
    def loss(batch):
        raise torch.OutOfMemoryError

    with pytest.raises(DocgenError, match=r"cpu ran out of memory.*--batch"):
        fit(network(), EXAMPLES, loss, SCHEDULE, tmp_path / "state", silent)


def test_bf16_is_asked_of_the_card_in_use(monkeypatch):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda card: (7 + card.index, 5))
    assert [networks.has_fast_bf16(torch.device("cuda", n)) for n in (0, 1)] == [False, True]


def test_tied_weights_and_the_config_come_back(tmp_path):
    module = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.Linear(2, 2))
    module[1].weight = module[0].weight
    networks.save(tmp_path / "new", "tagger", {"words": ["é"]}, module)
    config, weights = networks.read(tmp_path / "new", "tagger")
    assert config == {"words": ["é"]} and torch.equal(weights["1.weight"], module[0].weight)


def test_missing_damaged_and_newer_weights_are_named(tmp_path, monkeypatch):
    with pytest.raises(DocgenError, match=r"no trained tagger.*docgen model train"):
        networks.read(tmp_path, "tagger")
    networks.save(tmp_path, "tagger", {}, network())
    monkeypatch.setattr(networks, "FORMAT", 0)
    with pytest.raises(DocgenError, match="newer docgen"):
        networks.read(tmp_path, "tagger")
    file = networks.weights_file(tmp_path, "tagger")
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(DocgenError, match=r"damaged.*docgen model train"):
        networks.read(tmp_path, "tagger")


def test_a_device_that_is_not_there_is_refused():
    assert networks.choose_device("cpu").type == "cpu"
    with pytest.raises(DocgenError, match="no device 'cuda:99'"):
        networks.choose_device("cuda:99")
