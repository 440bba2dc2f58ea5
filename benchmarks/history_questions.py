"""Print each answer beside the points that it should make, for a judge to mark.

python benchmarks/history_questions.py benchmarks/data/history-questions.jsonl
"""

import json
import sys
from pathlib import Path

from gaokao_qa import Readers
from gaokao_qa.readers.history import ask

readers = Readers()
for number, line in enumerate(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines(), 1):
    record = json.loads(line)
    answer = ask(readers, record["question"]).answer or ""
    print(f"#{number} {record['question']}\n要点：{record['points']}")
    print(f"回答（{len(answer)}字）：{answer or '（拒答）'}\n")
