"""Rank given candidates, or a file of stock replies, for one conversation."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Question, Turn
from gaokao_qa.formats.answers import answer_line
from gaokao_qa.formats.stock_replies import StockReply
from gaokao_qa.readers import Readers
from gaokao_qa.readers.dialogue.reader import DialogueReader, turn_evidence
from gaokao_qa.readers.dialogue.records import Ranking, Reply
from gaokao_qa.readers.dialogue.stock import Stock, prior
from gaokao_qa.readers.routing import route


def rank(readers: Readers, turns: Sequence[Turn], replies: Sequence[str] | Path) -> Ranking:
    """All the given candidates, or the stock replies that were retrieved from a file."""
    spoken = [turn.text for turn in turns if turn.text.strip()]
    if not spoken:
        raise GaokaoError("dialogue.no_turns")
    if isinstance(replies, Path):
        stock = Stock.open(replies)
        offered = {at: stock.replies[at] for at in stock.retrieve(turns)}
    elif any(map(str.strip, replies)):
        offered = dict(enumerate(map(StockReply, replies)))
    else:
        raise GaokaoError("dialogue.no_replies")
    if not offered:
        return Ranking(())
    places, texts = list(offered), [each.text for each in offered.values()]
    if route(Question("", "", options=texts, turns=list(turns))) != "dialogue":
        raise GaokaoError("dialogue.not_chinese")

    reader: DialogueReader = readers.reader("dialogue")
    (judged,) = reader.judge([(turns, texts)])
    if isinstance(replies, Path):
        priors = [prior(spoken[-1], each) for each in offered.values()]
        judged = replace(judged, scores=judged.scores + priors)
    weights = np.zeros((len(texts), len(turns)))
    weights[:, judged.turns] = judged.weights
    order, scores = judged.order(), judged.probabilities()
    ranked = (
        Reply(
            places[at],
            *offered[places[at]],
            score=scores[at],
            fits=reader.fits(judged.scores[at]),
            weights=tuple(weights[at].round(4).tolist()),
        )
        for at in order
    )
    return Ranking(tuple(ranked), reader.confidence(judged, order[0]), reader.name)


def ranking_line(ranking: Ranking, turns: Sequence[Turn], top: int, with_scores: bool) -> str:
    """The JSON line of `answer`, and the best replies as `ranking`."""
    answer = Answer("1", "")
    if ranking.replies:
        best, by_place = ranking.replies[0], sorted(ranking.replies, key=lambda each: each.index)
        answer = Answer(
            "1",
            best.text,
            ranking.confidence,
            best.fits,
            turn_evidence(turns, dict(enumerate(best.weights))),
            weights=ranking.reader,
            scores=tuple(each.score for each in by_place if with_scores),
            reply=best.index,
        )
    listed = [asdict(reply) for reply in ranking.replies[:top]]
    return json.dumps(json.loads(answer_line(answer)) | {"ranking": listed}, ensure_ascii=False)
