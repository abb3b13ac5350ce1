"""phpBB 3.1 to 3.3."""

from collections import defaultdict

from sqlalchemy import and_, case, column, func, not_, select, table, union_all

from core.importing.databases.platform import Board, Platform, Query, Schema, close_children
from core.importing.sources.forum_columns import PHPBB

GUEST = 1  # the user Anonymous
APPROVED = 1  # the other states are unapproved, deleted, and edited but not approved again
NEVER, YES = 0, 1
LINK = 2  # a type of board

_PERMISSION_TABLES = ("acl_groups", "acl_options", "acl_roles_data", "acl_users", "config", "groups", "user_group")
# The one lock that leaves the boards within in view: a category needs no right to read.
_UNREADABLE = "guests may not read it"


def _list_rights(schema: Schema) -> set[tuple[int, str]]:
    """List the boards where a guest has `f_list` or `f_read`: by some Yes and no Never. No board inherits either."""
    users, groups, members = schema["acl_users"], schema["acl_groups"], schema["user_group"].c
    roles, options, group = schema["acl_roles_data"], schema["acl_options"], schema["groups"].c
    joined = select(members.group_id).where(
        members.user_id == GUEST,
        members.user_pending == 0,
        members.group_id == group.group_id,
        not_(and_(members.group_leader == 1, group.group_skip_auth == 1)),
    )
    names = ("forum_id", "auth_role_id", "auth_option_id", "auth_setting")
    grants = union_all(
        select(*users.c[names]).where(users.c.user_id == GUEST),
        select(*groups.c[names]).where(groups.c.group_id.in_(joined)),
    ).subquery()
    option, setting = (case((grants.c.auth_role_id == 0, grants.c[name]), else_=roles.c[name]) for name in names[2:])
    query = (
        select(grants.c.forum_id, options.c.auth_option, setting)
        .outerjoin_from(grants, roles, roles.c.role_id == grants.c.auth_role_id)
        .join(options, options.c.auth_option_id == option)
        .where(options.c.auth_option.in_(["f_list", "f_read"]))
    )
    settings = defaultdict(set)
    for board, right, value in schema.fetch(query):
        settings[board, right].add(value)
    return {right for right, values in settings.items() if YES in values and NEVER not in values}


def _check_forum(schema: Schema) -> str | None:
    """Say why no board is open, if that is so."""
    if unread := schema.explain_missing(_PERMISSION_TABLES):
        return unread
    config = schema["config"].c
    is_off = schema.connection.scalar(select(config.config_value).where(config.config_name == "board_disable"))
    return None if is_off in (None, "", "0") else "the forum is switched off"


def _list_boards(schema: Schema) -> list[Board]:
    """Open the boards that a guest can both find and read."""
    forums, shut, boards = schema["forums"].c, _check_forum(schema), []
    rights = set() if shut else _list_rights(schema)
    query = select(*forums["forum_id", "forum_name", "parent_id", "forum_type"], forums.forum_password != "")
    for number, name, parent, kind, has_password in schema.fetch(query.order_by(forums.left_id)):
        locks = {
            "it has a password": has_password,
            "guests may not see it": (number, "f_list") not in rights,
            _UNREADABLE: (number, "f_read") not in rights,
            "it is a link": kind == LINK,
        }
        boards.append(Board(number, name, parent or None, shut or next(filter(locks.get, locks), None)))
    return close_children(boards, lambda board: board.closed != _UNREADABLE)


def _select_threads(schema: Schema) -> Query:
    """Leave out the shadow that a moved topic leaves. A global announcement is as open as its own board."""
    topics = schema["topics"].c
    return select(
        topics.topic_id.label("id"),
        topics.forum_id.label("board"),
        topics.topic_title.label("title"),
        topics.topic_first_post_id.label("first_post"),
    ).where(topics.topic_visibility == APPROVED, topics.topic_moved_id == 0)


def _select_posts(schema: Schema) -> list[Query]:
    # Not looked up, so that a grant of these two columns will do, and passwords and addresses stay out of reach.
    users, posts = table(f"{schema.prefix}users", column("user_id"), column("username")), schema["posts"]
    member = func.nullif(posts.c.poster_id, GUEST)
    query = select(
        posts.c.post_id.label("id"),
        posts.c.topic_id.label("thread"),
        posts.c.post_text.label("body"),
        posts.c.post_time.label("created_at"),
        posts.c.post_edit_time.label("edited_at"),
        func.coalesce(users.c.username, posts.c.post_username).label("author"),
        member.label("author_id"),
    )
    return [query.outerjoin_from(posts, users, users.c.user_id == member).where(posts.c.post_visibility == APPROVED)]


PLATFORM = Platform(
    name="phpBB 3.1 to 3.3",
    signs={"topics": ["topic_visibility"], "posts": ["post_visibility", "poster_id"], "forums": ["forum_password"]},
    link=PHPBB.link,
    list_boards=_list_boards,
    select_threads=_select_threads,
    select_posts=_select_posts,
)
