"""Word cloze with the untrained masked-word head in transformers, fp32.

Run by cloze_speed.py with a Python that has torch and transformers. The blank is read once for each
word length up to four, and the document's words are ranked by their mean log-probability.
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

ENCODER = "google-bert/bert-base-chinese"

tokenizer = AutoTokenizer.from_pretrained(ENCODER)
model = AutoModelForMaskedLM.from_pretrained(ENCODER).eval()
for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    record = json.loads(line)
    left, right = (
        tokenizer.encode(side, add_special_tokens=False)
        for side in record["text"].split("XXXXX", 1)
    )
    left = left[-max(252, 504 - len(right)) :]
    right = right[: 504 - len(left)]
    words = {word: tokenizer.encode(word, add_special_tokens=False) for word in record["words"]}
    scores = {}
    for length in {len(ids) for ids in words.values()} & {1, 2, 3, 4}:
        masks = [tokenizer.mask_token_id] * length
        ids = [tokenizer.cls_token_id, *left, *masks, *right, tokenizer.sep_token_id]
        with torch.inference_mode():
            states = model.bert(torch.tensor([ids])).last_hidden_state[0, 1 + len(left) :][:length]
            table = model.cls(states).log_softmax(-1)
        for word, own in words.items():
            if len(own) == length:
                scores[word] = float(table[range(length), own].mean())
    print(json.dumps(max(scores, key=scores.get)))
