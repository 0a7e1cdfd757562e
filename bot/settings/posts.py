"""The networks whose posts are read."""

from pydantic import Field

from bot.settings.general import GeneralSettings
from bot.settings.kinds import Address, Key


class PostSettings(GeneralSettings):
    bluesky_url: Address | None = Field(None, description="Default: https://public.api.bsky.app")
    mastodon_url: Address | None = Field(
        None, description="For testing: read every Mastodon account here. Default: each account's own public server."
    )
    x_token: Key | None = Field(None, description="An app's bearer token. Without it, X is not offered.")
    x_url: Address | None = Field(None, description="Default: https://api.x.com")
    x_daily_cap: int = Field(200, ge=0, description="Posts that may be asked of X in a day. The default is $1 at most.")
