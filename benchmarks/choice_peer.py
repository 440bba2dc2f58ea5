"""C3 with transformers' multiple-choice model in fp32: the passage is read once for each option.

Run by choice_speed.py with a Python that has torch and transformers. Its head is untrained, which
makes no difference to the time.
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForMultipleChoice, AutoTokenizer

ENCODER = "google-bert/bert-base-chinese"

tokenizer = AutoTokenizer.from_pretrained(ENCODER)
model = AutoModelForMultipleChoice.from_pretrained(ENCODER).eval()
for lines, questions, _ in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")):
    for question in questions:
        endings = [question["question"] + option for option in question["choice"]]
        inputs = tokenizer(
            ["\n".join(lines)] * len(endings),
            endings,
            truncation="only_first",
            max_length=512,
            padding=True,
            return_tensors="pt",
        )
        with torch.inference_mode():
            print(int(model(**{k: v.unsqueeze(0) for k, v in inputs.items()}).logits.argmax()))
