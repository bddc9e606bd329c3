"""RT-2: a vision-language model that answers with eight words, which stand for action bins."""

from collections.abc import Sequence

import torch
import transformers
from torch import Tensor, nn

from saycan_planner.core.errors import InputError
from saycan_planner.language.adapter import AdapterConfig, attach
from saycan_planner.language.download import model_folder
from saycan_planner.policies.rtx.config import Rt2Shape
from saycan_planner.policies.rtx.network import Actor, TokenNetwork, resized
from saycan_planner.policies.rtx.tokens import BINS, ActionTokens
from saycan_planner.robot.actions import DIMENSIONS
from saycan_planner.robot.signals import Pixels

_OPENING = "<|im_start|>User:<fake_token_around_image><global-img>"
_AFTER_IMAGE, _CLOSING = "<fake_token_around_image>", "<end_of_utterance>\nAssistant:"
_QUESTION = "What should the robot do to {}?"
_ADAPTED = ("q_proj", "v_proj", "o_proj", "down_proj")
_KINDS = ("idefics3", "smolvlm")


class Rt2Network(TokenNetwork):
    """The vocabulary's rarest 256 words become the bins, and only they may be answered."""

    def __init__(self, shape: Rt2Shape, dtype: torch.dtype) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        folder = model_folder(shape.model)
        if transformers.AutoConfig.from_pretrained(folder).model_type not in _KINDS:
            raise InputError(f"'{shape.model}' is not a vision-language model of SmolVLM's kind")
        whole = transformers.AutoModelForImageTextToText.from_pretrained(
            folder, dtype=dtype, use_safetensors=True
        ).requires_grad_(False)
        self.shape, self._tokenizer = shape, transformers.AutoTokenizer.from_pretrained(folder)
        self.vision, self.connector = whole.model.vision_model, whole.model.connector
        self.text = whole.model.text_model
        layers = tuple(name for name, _ in self.text.named_modules() if name.endswith(_ADAPTED))
        attach(
            self.text,
            AdapterConfig(model=shape.model, rank=shape.rank, layers=layers, goal_texts=()),
        )
        rarest = slice(self._tokenizer.vocab_size - BINS, self._tokenizer.vocab_size)
        self.words_in = nn.Parameter(self.text.embed_tokens.weight[rarest].float().clone())
        self.words_out = nn.Parameter(whole.lm_head.weight[rarest].float().clone())
        self._trained = {name for name, each in self.named_parameters() if each.requires_grad}

    def stored(self) -> dict[str, Tensor]:
        return {name: each for name, each in self.state_dict().items() if name in self._trained}

    def fixed_view(self, images: Sequence[Pixels]) -> Tensor:
        pixels = resized(images, self.shape.image).permute(0, 3, 1, 2) / 127.5 - 1
        patches = self.vision(pixels.to(self.words_in.device, self.text.dtype)).last_hidden_state
        tokens: Tensor = self.connector(patches)
        return tokens.to(torch.bfloat16)

    def logits(self, views: Tensor, instructions: Sequence[str], answers: Tensor) -> Tensor:
        """For each word of each answer, given the words before it."""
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
        words, unread, cache = [], self._prompt(view, instruction), None
        for _ in DIMENSIONS:
            read = self.text(inputs_embeds=unread[None], cache=cache, use_cache=True)
            words.append((self.words_out @ read.last_hidden_state[0, -1].float()).argmax())
            unread, cache = self.words_in[words[-1]][None].to(unread), read.cache
        return torch.stack(words).cpu().numpy()

    def actor(self, instruction: str) -> Actor:
        @torch.inference_mode()
        def act(image: Pixels) -> ActionTokens:
            return self.answer(self.fixed_view([image])[0], instruction)

        return act

    def _prompt(self, view: Tensor, instruction: str) -> Tensor:
        encode = self._tokenizer.encode
        question = _QUESTION.format(instruction)
        before = encode(_OPENING, add_special_tokens=False)
        after = [
            *encode(_AFTER_IMAGE, add_special_tokens=False),
            *encode(question, add_special_tokens=False, split_special_tokens=True),
            *encode(_CLOSING, add_special_tokens=False),
        ]
        table = self.text.embed_tokens.weight
        return torch.cat([table[before], view.to(table), table[after]])
