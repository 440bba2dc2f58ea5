"""The bank's tables. A released migration never changes: add another and raise VERSION."""

from gaokao_qa.bank.library import Database, Migrations

VERSION = 2
APPLICATION_ID = int.from_bytes(b"GKQA", "big")

migrations = Migrations("gaokao-qa")


@migrations()
def version_1(db: Database) -> None:
    db.executescript(_VERSION_1)


@migrations()
def version_2(db: Database) -> None:
    db.execute(_VERSION_2)
    db.execute("alter table suggestions add column scores text not null default '[]'")


# Columns named printed_* or original hold what the file said, so that a teacher's edit can be
# told from a change in the file. Times are seconds since 1970.
_VERSION_1 = """
create table settings (name text primary key, value text not null);

create table deletions (
    id integer primary key autoincrement,
    kind text not null,
    label text not null,
    at real not null
);

create table papers (
    id integer primary key,
    title text not null,
    printed_title text,
    source text,
    dataset text,
    created real not null,
    question_count integer not null default 0,
    keyless_count integer not null default 0,
    passage_count integer not null default 0,
    deleted integer references deletions
);

create table pictures (name text primary key, media_type text not null, data blob not null);

create table passages (
    id integer primary key,
    digest text not null,
    edited integer not null default 0,
    revision integer not null default 0,
    title text not null,
    marks text not null,
    pictures text not null,
    text text not null
);
create index passages_by_digest on passages (digest);

create table paper_passages (
    paper_id integer not null references papers,
    passage_id integer not null references passages,
    position integer not null,
    printed integer not null,
    primary key (paper_id, passage_id)
) without rowid;
create index papers_by_passage on paper_passages (passage_id);

create table questions (
    id integer primary key,
    live integer not null default 1,
    revision integer not null default 0,
    kind text not null,
    passage_id integer references passages,
    answer text,
    points real,
    tags text not null,
    stem text not null,
    options text not null,
    explanation text not null,
    details text not null,
    original text
);
create index live_questions on questions (live);
create index questions_by_kind on questions (live, kind);
create index questions_by_passage on questions (passage_id, live) where passage_id is not null;

create table placements (
    paper_id integer not null references papers,
    question_id integer not null references questions,
    position integer not null,
    number text not null,
    printed_number text,
    label text not null,
    section text not null,
    deleted integer references deletions,
    primary key (paper_id, question_id)
) without rowid;
create index placements_in_order on placements (paper_id, deleted, position);
create index placements_by_question on placements (question_id);
create index deleted_placements on placements (deleted) where deleted is not null;

create view live_placements as
select placements.*, papers.title as paper_title
from placements join papers on papers.id = paper_id
where placements.deleted is null and papers.deleted is null;

create table tags (
    tag text not null,
    question_id integer not null references questions,
    primary key (tag, question_id)
) without rowid;
create index tags_by_question on tags (question_id);

create table identities (
    wording text not null,
    context text not null,
    question_id integer not null references questions,
    primary key (wording, context, question_id)
) without rowid;
create index identities_by_question on identities (question_id);

create table suggestions (
    question_id integer not null references questions,
    weights text not null,
    basis text not null,
    answer text,
    confidence real not null,
    answerable integer not null,
    evidence text not null,
    skipped text,
    dismissed integer not null default 0,
    at real not null,
    primary key (question_id, weights)
);

create table students (
    id integer primary key,
    name text not null,
    folded_name text not null,
    code text not null default '',
    class_name text not null default '',
    uid text unique,
    is_profile integer not null,
    used real not null default 0,
    deleted integer references deletions
);
create index students_by_name on students (folded_name);
create index students_by_code on students (code);

create table sessions (
    id integer primary key,
    student_id integer not null references students,
    mode text not null,
    title text not null,
    position integer not null default 0,
    seconds_allowed real,
    seconds_used real not null default 0,
    started real not null,
    finished real
);
create index sessions_by_student on sessions (student_id, finished);

create table attempts (
    id integer primary key,
    uid text not null unique,
    student_id integer not null references students,
    question_id integer not null references questions,
    paper_id integer references papers,
    mode text not null,
    response text not null,
    self_score real,
    score real,
    at real not null
);
create index attempts_by_question on attempts (question_id, student_id, at);
create index attempts_by_student on attempts (student_id, at);
create index attempts_by_paper on attempts (paper_id);

create table session_items (
    session_id integer not null references sessions,
    position integer not null,
    question_id integer not null references questions,
    paper_id integer references papers,
    seed integer,
    response text,
    attempt_id integer references attempts,
    primary key (session_id, position)
) without rowid;
create index session_items_by_question on session_items (question_id);

create table cards (
    student_id integer not null references students,
    question_id integer not null references questions,
    seen real not null,
    last_score real,
    due real,
    primary key (student_id, question_id)
) without rowid;

create virtual table question_index using fts5(tokens, content='', columnsize=0, tokenize=ascii);
create virtual table passage_index using fts5(tokens, content='', columnsize=0, tokenize=ascii);
"""

# `records` holds a file's graph entries as JSON. It comes last, so that listing does not read it.
_VERSION_2 = """
create table note_sources (
    id integer primary key autoincrement,
    name text not null unique,
    path text not null,
    digest text not null,
    entries integer not null,
    statements integer not null,
    added real not null,
    records text not null
)
"""
