from league.home import news, pages
from tests.browser.tour import AWKWARD_NAMES, AWKWARD_POSTS, Stop

ARTICLE = "\n\n".join(["# Rules", "- Be kind", "> Lie", "|a|b|\n|-|-|\n|1|2|", *AWKWARD_POSTS])


def stops(cast, awkward, dealer):
    post = news.publish_post(dealer, AWKWARD_NAMES[1], ARTICLE, is_pinned=True)
    conduct = pages.add_page(dealer, "Code of conduct", "Be kind.")
    yield Stop("news-post", dealer, post.get_absolute_url())
    yield Stop("league-page", dealer, conduct.get_absolute_url())
    yield Stop("desk-new-post", dealer, "/desk/news/new/")
    yield Stop("desk-identity", dealer, "/desk/league/")
    yield Stop("desk-first-steps", dealer, "/desk/first-steps/")
