import pytest

SIZES = {
    "vocab_size": 300,
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "initializer_range": 0.2,
    "pad_token_id": 0,
    "bos_token_id": 1,
    "eos_token_id": 2,
}


@pytest.fixture
def tiny_model(tmp_path, tmp_path_factory, monkeypatch):
    """Saves a real architecture with random weights and a token for each byte; gives its folder."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers

    from saycan_planner.language.int8 import conversion, store

    def convert_here(source, target):
        """A child process would spend seconds on its imports."""
        conversion.convert(source, target, lambda *_: None)

    monkeypatch.setattr(store, "convert_in_child", convert_here)
    monkeypatch.setenv("SAYCAN_CACHE", str(tmp_path_factory.mktemp("cache")))

    def save(architecture, **settings):
        if "text_config" in settings:
            settings["text_config"] = SIZES | settings["text_config"]
        else:
            settings = SIZES | settings
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(architecture, **settings)
        network = transformers.AutoModelForCausalLM.from_config(config)
        for vector in (each for each in network.parameters() if each.ndim == 1):
            vector.data += 0.3 * torch.randn_like(vector)  # or biases and norms would do nothing
        network.save_pretrained(tmp_path)
        alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
        tokenizer = Tokenizer(models.BPE({text: i for i, text in enumerate(alphabet)}, []))
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(tmp_path)
        return tmp_path

    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # more would only wait for each other
    yield save
    torch.set_num_threads(threads)
