import pytest

from tests.support.listings import NOW
from tests.support.website import WebsiteMock

AREA = "51.51,-0.13,20,GB"


@pytest.fixture
def site(rig):
    """Serves pages. The mock's `feed` and `check` each act as a new process would."""

    async def serve(pages, address="{}/", area=AREA, **options):
        mock = await rig.serve(WebsiteMock(pages if isinstance(pages, dict) else {"/": pages}, **options))
        mock.settings = {"showtimes": "website", "websites": address.format(mock.url), "area": area}
        mock.feed = lambda now=NOW: rig.build(**mock.settings).feed(now)
        mock.check = lambda: rig.check(**mock.settings)
        return mock

    return serve
