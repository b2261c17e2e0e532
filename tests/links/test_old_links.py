"""A link to a view that has moved becomes a link to where it is now."""

from urllib.parse import parse_qs

import pytest

from war_engine.links.old_links import translate

SWEPT = "swap_seats=true&measure=win_rate"
USUAL_SWEEP = f"vary?x=face_down&p1=high_first&p2=random&each=10000&{SWEPT}"


def read(link):
    page, _, query = link.partition("?")
    return page, parse_qs(query)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("compare?view=rules", USUAL_SWEEP),
        ("compare?view=rules&p1=HL&why=2&strategies=H,L&unticked=HLL", USUAL_SWEEP),
        (
            "compare?view=rules&show=rates&seed=4&a=ranks%3D4",
            f"{USUAL_SWEEP}&show=vary&seed=4&a=ranks%3D4",
        ),
        (
            "compare?view=rules&strategy=HHL&opponent=L&sweep=jokers&values=0,2&deals=100",
            f"vary?x=jokers&x_values=0,2&p1=HHL&p2=L&each=100&{SWEPT}",
        ),
        (
            "compare?view=league&strategy=H&sweep=jokers&values=0,2&why=2",
            "compare?view=league&why=2",
        ),
        ("deal?my_cards=19&my_aces=3&seconds=5", "family?players=2&cards=19&aces=3&seconds=5"),
        ("deal?hands=A|K|rest&my_aces=0", "family?players=3&cards=9&aces=0"),
        ("deal?my_cards=many", "family?my_cards=many"),
        ("deal?chance=70", "family?view=fair&chance=70"),
        ("deal?measure=minutes", "family?starts=true&measure=minutes"),
        ("length?minutes=5&show=still", "family?minutes=5&show=still&view=bedtime"),
        ("length?minutes=5&show=wars", "length?show=wars"),
        (
            "build?improve=true&recipe=HL&held=5&games=5000",
            "search?recipe=HL&games=5000&budget=40000",
        ),
        ("build?improve=true&show=ladder", "build?show=ladder"),
        ("deal?show=starts&chance=70", "family?show=starts&chance=70"),
        (
            "length?show=changes&view=log&after=9&minutes=5",
            "family?show=changes&view=bedtime&minutes=5",
        ),
    ],
)
def test_an_old_link_is_translated_in_one_step(old, new):
    assert translate(*read(old)) == read(new)
    assert translate(*read(new)) == read(new)  # or the browser would go round for ever


@pytest.mark.parametrize("link", ["deal?strength=true&cards=9", "length?after=5&show=still"])
def test_a_current_link_is_left_alone(link):
    assert translate(*read(link)) == read(link)
