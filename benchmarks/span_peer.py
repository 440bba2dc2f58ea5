"""The usual way to answer a CMRC 2018 file: transformers, fp32, 384-token windows, stride 128.

Run by span_speed.py with a Python that has torch and transformers. The span head is untrained,
which makes no difference to the time.
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

ENCODER = "google-bert/bert-base-chinese"

tokenizer = AutoTokenizer.from_pretrained(ENCODER)
model = AutoModelForQuestionAnswering.from_pretrained(ENCODER).eval()
for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    record = json.loads(line)
    windows = tokenizer(
        record["question"],
        record["passage"],
        truncation="only_second",
        max_length=384,
        stride=128,
        return_overflowing_tokens=True,
    )
    best = []
    # A window at a time needs no padding, which is the quickest way on a CPU.
    for index in range(len(windows["input_ids"])):
        inputs = {k: torch.tensor([windows[k][index]]) for k in ("input_ids", "token_type_ids")}
        with torch.inference_mode():
            output = model(**inputs)
        scores = (output.start_logits[0, :, None] + output.end_logits[0]).triu()
        best.append((float(scores.max()), index, int(scores.argmax())))
    print(max(best))
