"""A cross-encoder in transformers, fp32: the conversation is read again with each candidate.

Run by dialogue_speed.py with a Python that has torch and transformers. It prints groups a second,
not counting its start.
"""

import json
import sys
import time
from pathlib import Path

import torch
from transformers import AutoTokenizer, BertForNextSentencePrediction

ENCODER = "google-bert/bert-base-chinese"

tokenizer = AutoTokenizer.from_pretrained(ENCODER, truncation_side="left")
model = BertForNextSentencePrediction.from_pretrained(ENCODER).eval()
groups = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
seconds = []
for turns, replies in [groups[0], *groups]:
    start = time.perf_counter()
    contexts = ["[SEP]".join(turns)] * len(replies)
    batch = tokenizer(
        contexts, replies, padding=True, truncation=True, max_length=256, return_tensors="pt"
    )
    with torch.inference_mode():
        model(**batch).logits[:, 0].argmax()
    seconds.append(time.perf_counter() - start)
print(len(groups) / sum(seconds[1:]))
