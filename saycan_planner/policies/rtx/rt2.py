"""RT-2: a vision-language model that answers with eight tokens, which stand for action bins."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
import transformers
from torch import Tensor, nn

from saycan_planner.core.errors import InputError
from saycan_planner.language.adapter import AdapterConfig
from saycan_planner.language.download import model_folder
from saycan_planner.language.pytorch.lora import attach
from saycan_planner.language.pytorch.runtime import cache_keyword
from saycan_planner.policies.rtx.config import Rt2Shape
from saycan_planner.policies.rtx.network import Actor, TokenNetwork, median_bins, resized
from saycan_planner.policies.rtx.rt1 import Rt1Network
from saycan_planner.policies.rtx.tokens import BINS, ActionTokens
from saycan_planner.robot.actions import DIMENSIONS
from saycan_planner.robot.signals import Pixels

_PROMPT_START = "<|im_start|>User:<fake_token_around_image><global-img>"
_AFTER_IMAGE, _END = "<fake_token_around_image>", "<end_of_utterance>"
_QUESTION = "What should the robot do to {}?"
_LORA_LAYERS = ("q_proj", "v_proj", "o_proj", "down_proj")
_MODEL_TYPES = ("idefics3", "smolvlm")
_WAVES, _PROJECTION_GAIN = 16, 10.0


class ActionPrompt(NamedTuple):
    view: Tensor  # from `frozen_features`
    instruction: str
    queries: Tensor  # one input embedding for each word of the answer


class Rt2Network(TokenNetwork):
    """RT-2-X. The vocabulary's 256 rarest tokens are the bins, and the only valid actions.

    The vision adapter's queries follow the prompt, and the model answers a word at each.
    """

    waves: Tensor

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
        self.text, self.text_head = vlm.model.text_model, vlm.lm_head
        self.text.set_attn_implementation("eager")  # the fused kernel is slower on so few tokens
        layers = tuple(name for name, _ in self.text.named_modules() if name.endswith(_LORA_LAYERS))
        attach(
            self.text,
            AdapterConfig(model=shape.model, rank=shape.rank, layers=layers, goal_texts=()),
        )
        rarest = slice(self._tokenizer.vocab_size - BINS, self._tokenizer.vocab_size)
        self.words_out = nn.Parameter(vlm.lm_head.weight[rarest].float().clone())
        width = self.words_out.shape[1]
        if shape.adapter:
            self.adapter = Rt1Network(shape.adapter)
            self.projection = nn.Linear(shape.adapter.width, width)
        else:
            self.words_in = nn.Parameter(self.text.embed_tokens.weight[rarest].float().clone())
        self._stored = {name for name, each in self.named_parameters() if each.requires_grad}
        if shape.adapter:
            self._stored |= {
                *self.adapter.requires_grad_(False).eval().state_dict(prefix="adapter.")
            }
        # Training also moves the words along these waves, so that neighbouring bins learn together.
        phases = torch.linspace(0, torch.pi, BINS)[:, None] * torch.arange(1, _WAVES + 1)
        self.register_buffer("waves", phases.cos() / _WAVES**0.5, persistent=False)
        self.wave_weights = nn.Parameter(torch.zeros(_WAVES, width))

    def checkpoint_tensors(self) -> dict[str, Tensor]:
        stored = {name: each for name, each in self.state_dict().items() if name in self._stored}
        return stored | {"words_out": self._action_words().detach()}

    def frozen_features(self, images: Sequence[Pixels]) -> Tensor:
        pixels = resized(images, self.shape.image).permute(0, 3, 1, 2) / 127.5 - 1
        patches = self.vision(pixels.to(self.words_out.device, self.text.dtype)).last_hidden_state
        tokens: Tensor = self.connector(patches)
        return tokens.to(torch.bfloat16)

    @torch.no_grad()
    def adapter_states(self, views: Tensor, embeddings: Tensor) -> Tensor:
        """Map the adapter's own `frozen_features` and instructions to (image, dimension, width)."""
        device = self.words_out.device
        frames = self.adapter.frame_tokens(views.to(device), embeddings.to(device))
        return self.adapter.states(frames[:, None])[:, 0]

    def queries(self, states: Tensor) -> Tensor:
        queries: Tensor = _PROJECTION_GAIN * self.projection(states.to(self.words_out))
        return queries

    def action_logits(self, prompts: Sequence[ActionPrompt]) -> Tensor:
        """Return (prompt, dimension, bin)."""
        texts = [
            torch.cat([self._prompt(view, _QUESTION.format(text)), queries.to(self.text.dtype)])
            for view, text, queries in prompts
        ]
        states = torch.stack([each[-len(DIMENSIONS) :] for each in self._states(texts)])
        return states.float() @ self._action_words().T

    def answer_logits(
        self, views: Tensor, questions: Sequence[str], answers: Sequence[str]
    ) -> list[tuple[Tensor, Tensor]]:
        """Return the teacher-forced logits of each answer in words, and its tokens."""
        table = self.text.embed_tokens.weight
        tokens = [
            [*self._tokens(f" {text}"), *self._tokens(_END, special=True)] for text in answers
        ]
        texts = [
            torch.cat([self._prompt(view, question), table[answer[:-1]]])
            for view, question, answer in zip(views, questions, tokens, strict=True)
        ]
        ends = [row[-len(each) :] for row, each in zip(self._states(texts), tokens, strict=True)]
        logits = self.text_head(torch.cat(ends)).float().split([*map(len, tokens)])
        return [
            (row, torch.tensor(each).to(row.device))
            for row, each in zip(logits, tokens, strict=True)
        ]

    def actor(self, instruction: str) -> Actor:
        embedding = self.adapter.embeddings([instruction]) if self.shape.adapter else None

        @torch.inference_mode()
        def act(image: Pixels) -> ActionTokens:
            view = self.frozen_features([image])[0]
            if embedding is None:
                return self._word_by_word(view, instruction)
            states = self.adapter_states(self.adapter.frozen_features([image]), embedding)[0]
            return median_bins(
                self.action_logits([ActionPrompt(view, instruction, self.queries(states))])[0]
            )

        return act

    def _word_by_word(self, view: Tensor, instruction: str) -> ActionTokens:
        """Decode greedily, as a checkpoint without an adapter was trained to."""
        bins, inputs, cache = [], self._prompt(view, _QUESTION.format(instruction)), None
        keyword, words = cache_keyword(self.text), self._action_words()
        for _ in DIMENSIONS:
            output = self.text(inputs_embeds=inputs[None], use_cache=True, **{keyword: cache})
            bins.append((words @ output.last_hidden_state[0, -1].float()).argmax())
            inputs, cache = self.words_in[bins[-1]][None].to(inputs), output[keyword]
        return torch.stack(bins).cpu().numpy()

    def _action_words(self) -> Tensor:
        return self.words_out + self.waves @ self.wave_weights

    def _states(self, texts: list[Tensor]) -> list[Tensor]:
        padded = nn.utils.rnn.pad_sequence(texts, batch_first=True)
        states = self.text(inputs_embeds=padded, use_cache=False).last_hidden_state
        return [row[: len(text)] for row, text in zip(states, texts, strict=True)]

    def _tokens(self, text: str, special: bool = False) -> list[int]:
        """Unless `special`, what looks like a special token stays text."""
        return [
            *self._tokenizer.encode(
                text, add_special_tokens=False, split_special_tokens=not special
            )
        ]

    def _prompt(self, view: Tensor, question: str) -> Tensor:
        before = self._tokens(_PROMPT_START, special=True)
        after = [
            *self._tokens(_AFTER_IMAGE, special=True),
            *self._tokens(question),
            *self._tokens(f"{_END}\nAssistant:", special=True),
        ]
        table = self.text.embed_tokens.weight
        return torch.cat([table[before], view.to(table), table[after]])
