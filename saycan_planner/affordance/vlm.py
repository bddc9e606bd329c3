"""Ask a vision-language model yes-or-no questions about camera frames."""

import re
from typing import Any

import torch
import transformers
from PIL import Image

from saycan_planner.affordance.options import VLM_MODEL
from saycan_planner.core.errors import InputError
from saycan_planner.core.text import clean_request, one_line
from saycan_planner.language.devices import choose_device, choose_precision
from saycan_planner.language.download import model_folder
from saycan_planner.robot.signals import Pixels

YES_THRESHOLD = 0.8  # an unsure check fails, since a wrong pass costs more than a wrong failure
_BEFORE, _AFTER, _ASK = "Before:", "After:", "{} Answer yes or no."


class VisionJudge:
    """Answers a yes-or-no question from the model's next-token probabilities."""

    def __init__(self, network: Any, processor: Any) -> None:
        self._network, self._processor = network, processor
        tokenizer = processor.tokenizer
        self._yes, self._no = (_first_tokens(tokenizer, word) for word in ("yes", "no"))
        added = tokenizer.added_tokens_decoder.values()
        self._special = re.compile("|".join(re.escape(t.content) for t in added if t.special))

    @torch.inference_mode()
    def probability(self, question: str, before: Pixels | None, after: Pixels) -> float:
        """Return p(yes) / (p(yes) + p(no)) for the RGB frames before and after an action.

        `before` may be None. Raises InputError for an empty or overlong question.
        """
        # Remove special tokens: the processor would count an image token in the text as an image.
        asked = clean_request(self._special.sub(" ", one_line(question)), "question")
        parts: list[str | Pixels] = [after] if before is None else [_BEFORE, before, _AFTER, after]
        content = [
            {"type": "text", "text": part} if isinstance(part, str) else {"type": "image"}
            for part in (*parts, _ASK.format(asked))
        ]
        prompt = self._processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True
        )
        images = [Image.fromarray(part) for part in parts if not isinstance(part, str)]
        inputs = self._processor(text=prompt, images=images, return_tensors="pt")
        inputs = inputs.to(self._network.device, self._network.dtype)
        logits = self._network(**inputs, use_cache=False, logits_to_keep=1).logits[0, -1].float()
        return float((logits[self._yes].logsumexp(0) - logits[self._no].logsumexp(0)).sigmoid())


def load_vlm(model: str = VLM_MODEL) -> VisionJudge:
    """Load a model folder or Hugging Face name. Raises InputError for another kind of model."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder, device = model_folder(model), choose_device("auto")
    try:
        network = transformers.AutoModelForImageTextToText.from_pretrained(
            folder, dtype=choose_precision("auto", device), use_safetensors=True
        )
        # The default backend needs torchvision, and each tile costs as much as a whole frame.
        processor = transformers.AutoProcessor.from_pretrained(
            folder, backend="pil", do_image_splitting=False
        )
    except Exception as error:  # transformers and safetensors share no base class
        reason = one_line(str(error).partition("\n")[0])[:200]
        raise InputError(one_line(f"'{model}' is not a vision-language model: {reason}")) from error
    if not (hasattr(processor, "image_processor") and processor.chat_template):
        raise InputError(one_line(f"'{model}' is not a vision-language model that takes questions"))
    return VisionJudge(network.to(device), processor)


def done_question(skill_text: str) -> str:
    """Return the question that asks whether a skill succeeded."""
    return f"Did the robot {skill_text}?"


def _first_tokens(tokenizer: Any, word: str) -> list[int]:
    """Return the first token of each spelling, since models vary in case and leading space."""
    spellings = (space + form for space in ("", " ") for form in (word, word.capitalize()))
    return sorted({tokenizer.encode(text, add_special_tokens=False)[0] for text in spellings})
