"""Time a consultation's turns once the reader is loaded.

python benchmarks/rules_speed.py
"""

import resource
import time
from statistics import median

from gaokao_corpora.rules import sample_rules
from gaokao_qa import Readers
from gaokao_qa.readers.rules.consultation import consult
from gaokao_qa.readers.rules.records import Reply

SCENARIO = "我今年十八岁，在县城读高三，爸爸在外地打工，家里一年收入四万左右。"
LONG_RULE = "申请人须同时符合下列条件：\n" + "".join(
    f"{number}. 已通过第{number}阶段的专业课程考核；\n" for number in range(1, 21)
)


def turns(readers: Readers, rule: str) -> list[float]:
    """Each reply is new free text, the dearest kind: the network has to read it."""
    seconds, replies = [], []
    for turn in range(8):
        start = time.perf_counter()
        state = consult(readers, rule, "我能申请吗？", SCENARIO, replies)
        seconds.append(time.perf_counter() - start)
        replies.append(Reply(turn % len(state.conditions), f"这件事我问过学校的老师{turn + 1}次了"))
    return seconds


def main() -> None:
    samples = [path.read_text(encoding="utf-8") for path in sample_rules()]
    Readers().reader("rules")  # Exports it, the first time.
    start, readers = time.perf_counter(), Readers()
    consult(readers, samples[0])
    print(f"loading and the first turn     {time.perf_counter() - start:6.2f} s")
    for name, rules in {"the sample rules": samples, "20 conditions": [LONG_RULE]}.items():
        own = [1000 * seconds for rule in rules for seconds in turns(readers, rule)]
        print(f"a turn, {name:22} {median(own):6.0f} ms, slowest {max(own):.0f} ms")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:25.0f} MB")


if __name__ == "__main__":
    main()
