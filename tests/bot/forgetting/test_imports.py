"""What was forgotten stays out of real imports."""

import json

from bot.forgetting.database import forget_author, forget_thread
from core.importing import import_files
from core.storage import open_store

SAID = "Try the yard behind Quollbridge station, they had my mirror."


def load(store, path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    import_files(store, [path])
    return [[post.body for post in thread.posts] for thread in store.iter_threads()]


def test_posts_with_no_ids_that_lost_a_quotation_are_not_doubled_by_the_next_import(settings, tmp_path):
    store, texts = open_store(settings), {"vera": SAID, "al": f"> {SAID}\nThanks.", "cy": f"{SAID} I went too."}
    replies = [{"author": author, "body": body} for author, body in texts.items()]
    lines = [{"id": "1", "title": "Mirror wanted", "body": "Anyone?", "replies": replies}]
    lines.append({"id": "2", "title": "Door wanted", "author": "di", "body": f"I read: {SAID} Doors too?"})
    load(store, tmp_path / "forum.jsonl", content := "\n".join(map(json.dumps, lines)))
    forget_author(store, "vera")
    expected = [["Anyone?", "Thanks.", "I went too."], ["I read: Doors too?"]]
    assert load(store, tmp_path / "forum.jsonl", content) == expected


def test_a_renamed_telegram_member_stays_forgotten_beside_a_namesake(settings, tmp_path):
    def export(name):
        writers = [("Ida", "user1", "Why does my Jazz hum?"), (name, "user2", SAID), ("Max", "user3", "A bearing.")]
        messages = [
            {"id": n, "type": "message", "date": f"2024-03-0{n}T08:00:00", "from": who, "from_id": own, "text": text}
            | ({"reply_to_message_id": 1} if n > 1 else {})
            for n, (who, own, text) in enumerate(writers, 1)
        ]
        return {"name": "Jazz club", "type": "public_supergroup", "id": 9, "messages": messages}

    load(store := open_store(settings), tmp_path / "result.json", export("Max"))
    forget_author(store, "user2")
    assert [texts[1:] for texts in load(store, tmp_path / "result.json", export("Maxim"))] == [["A bearing."]]


def test_a_table_row_with_no_id_stays_forgotten_once_it_is_solved(settings, tmp_path):
    store, table = open_store(settings), "title,body,author\nJazz hums{},At fifty.,ida\nJazz leaks,At fifty.,ida\n"
    load(store, tmp_path / "rows.csv", table.format(""))
    forget_thread(store, next(thread.id for thread in store.iter_threads() if "hums" in thread.title))
    load(store, tmp_path / "rows.csv", table.format(" [solved]"))
    assert [thread.title for thread in store.iter_threads()] == ["Jazz leaks"]


def test_a_reply_that_only_stands_in_for_the_opening_post_takes_no_thread_with_it(settings, tmp_path):
    store, header = open_store(settings), "thread_id,floor,author,body\n"
    load(store, tmp_path / "page2.csv", page := f"{header}7,11,vera,{SAID.replace(',', '')}\n7,12,al,Or a scrapyard.\n")
    assert next(store.iter_threads()).orphaned
    assert forget_author(store, "vera").threads == 0
    assert [(thread.title, thread.body) for thread in store.iter_threads()] == [("Or a scrapyard.",) * 2]
    load(store, tmp_path / "page2.csv", page)
    assert load(store, tmp_path / "page1.csv", f"{header}7,1,bo,Mirror wanted.\n") == [
        ["Mirror wanted.", "Or a scrapyard."]
    ]
