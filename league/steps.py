"""The functions that long work is made of. A stored step names one, so keep their names."""

from games.moderation.all_tables import extend_tables, pause_tables, resume_tables
from league.home.news import tell_of_news, withdraw_news
from league.nights.dealing import deal_tables, tell_left_out
from league.standings.ratings import delete_ratings, store_ratings
from league.standings.seasons import (
    list_final_rows,
    recount_latecomers,
    recount_players,
    seal_seasons,
    tell_of_closing,
)
from league.transfer.importing.enrolment import make_placeholders, renumber_members
from league.transfer.importing.imports import pay_results, take_back_results
from league.transfer.importing.seasons import make_seasons
from league.transfer.merges import move_rows
from league.transfer.personal_data import leave_tables
from league.transfer.placeholders import store_links

__all__ = [
    "deal_tables",
    "delete_ratings",
    "extend_tables",
    "leave_tables",
    "list_final_rows",
    "make_placeholders",
    "make_seasons",
    "move_rows",
    "pause_tables",
    "pay_results",
    "recount_latecomers",
    "recount_players",
    "renumber_members",
    "resume_tables",
    "seal_seasons",
    "store_links",
    "store_ratings",
    "take_back_results",
    "tell_left_out",
    "tell_of_closing",
    "tell_of_news",
    "withdraw_news",
]
