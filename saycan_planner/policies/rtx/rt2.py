"""RT-2: a vision-language model that answers with eight tokens, which stand for action bins."""

from collections.abc import Sequence

import torch
import transformers
from torch import Tensor, nn

from saycan_planner.core.errors import InputError
from saycan_planner.language.adapter import AdapterConfig
from saycan_planner.language.download import model_folder
from saycan_planner.language.pytorch.lora import attach
from saycan_planner.language.pytorch.runtime import cache_keyword
from saycan_planner.policies.rtx.config import Rt2Shape
from saycan_planner.policies.rtx.network import Actor, TokenNetwork, resized
from saycan_planner.policies.rtx.tokens import BINS, ActionTokens
from saycan_planner.robot.actions import DIMENSIONS
from saycan_planner.robot.signals import Pixels

_PROMPT_START = "<|im_start|>User:<fake_token_around_image><global-img>"
_AFTER_IMAGE, _PROMPT_END = "<fake_token_around_image>", "<end_of_utterance>\nAssistant:"
_QUESTION = "What should the robot do to {}?"
_LORA_LAYERS = ("q_proj", "v_proj", "o_proj", "down_proj")
_MODEL_TYPES = ("idefics3", "smolvlm")


class Rt2Network(TokenNetwork):
    """RT-2-X. The vocabulary's 256 rarest tokens are the bins, and the only valid outputs."""

    def __init__(self, shape: Rt2Shape, dtype: torch.dtype) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        folder = model_folder(shape.model)
        if transformers.AutoConfig.from_pretrained(folder).model_type not in _MODEL_TYPES:
            raise InputError(f"'{shape.model}' is not a vision-language model of SmolVLM's kind")
        vlm = transformers.AutoModelForImageTextToText.from_pretrained(
            folder, dtype=dtype, use_safetensors=True
        ).requires_grad_(False)
        self.shape, self._tokenizer = shape, transformers.AutoTokenizer.from_pretrained(folder)
        self.vision, self.connector = vlm.model.vision_model, vlm.model.connector
        self.text = vlm.model.text_model
        layers = tuple(name for name, _ in self.text.named_modules() if name.endswith(_LORA_LAYERS))
        attach(
            self.text,
            AdapterConfig(model=shape.model, rank=shape.rank, layers=layers, goal_texts=()),
        )
        rarest = slice(self._tokenizer.vocab_size - BINS, self._tokenizer.vocab_size)
        self.words_in = nn.Parameter(self.text.embed_tokens.weight[rarest].float().clone())
        self.words_out = nn.Parameter(vlm.lm_head.weight[rarest].float().clone())
        self._trained = {name for name, each in self.named_parameters() if each.requires_grad}

    def checkpoint_tensors(self) -> dict[str, Tensor]:
        return {name: each for name, each in self.state_dict().items() if name in self._trained}

    def frozen_features(self, images: Sequence[Pixels]) -> Tensor:
        pixels = resized(images, self.shape.image).permute(0, 3, 1, 2) / 127.5 - 1
        patches = self.vision(pixels.to(self.words_in.device, self.text.dtype)).last_hidden_state
        tokens: Tensor = self.connector(patches)
        return tokens.to(torch.bfloat16)

    def logits(self, views: Tensor, instructions: Sequence[str], answers: Tensor) -> Tensor:
        """Return teacher-forced logits (example, dimension, bin) for the tokens `answers`."""
        prompts = [self._prompt(*pair) for pair in zip(views, instructions, strict=True)]
        texts = [
            torch.cat([prompt, self.words_in[answer[:-1]].to(prompt)])
            for prompt, answer in zip(prompts, answers, strict=True)
        ]
        padded = nn.utils.rnn.pad_sequence(texts, batch_first=True)
        states = self.text(inputs_embeds=padded, use_cache=False).last_hidden_state
        ends = zip(states, map(len, texts), strict=True)
        last = torch.stack([row[end - len(DIMENSIONS) : end] for row, end in ends])
        return last.float() @ self.words_out.T

    @torch.inference_mode()
    def answer(self, view: Tensor, instruction: str) -> ActionTokens:
        """Decode one action greedily from an image's `frozen_features`."""
        bins, inputs, cache = [], self._prompt(view, instruction), None
        keyword = cache_keyword(self.text)
        for _ in DIMENSIONS:
            output = self.text(inputs_embeds=inputs[None], use_cache=True, **{keyword: cache})
            bins.append((self.words_out @ output.last_hidden_state[0, -1].float()).argmax())
            inputs, cache = self.words_in[bins[-1]][None].to(inputs), output[keyword]
        return torch.stack(bins).cpu().numpy()

    def actor(self, instruction: str) -> Actor:
        @torch.inference_mode()
        def act(image: Pixels) -> ActionTokens:
            return self.answer(self.frozen_features([image])[0], instruction)

        return act

    def _prompt(self, view: Tensor, instruction: str) -> Tensor:
        encode = self._tokenizer.encode
        question = _QUESTION.format(instruction)
        before = encode(_PROMPT_START, add_special_tokens=False)
        after = [
            *encode(_AFTER_IMAGE, add_special_tokens=False),
            *encode(question, add_special_tokens=False, split_special_tokens=True),
            *encode(_PROMPT_END, add_special_tokens=False),
        ]
        table = self.text.embed_tokens.weight
        return torch.cat([table[before], view.to(table), table[after]])
