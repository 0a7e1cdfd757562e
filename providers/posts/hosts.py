"""The guard on hosts that a stranger names: a plain DNS name, all of whose addresses are on the public internet."""

import asyncio
import re
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from engine.errors import MatineeError
from providers.net.http import Resolver

# The last label is never a number in any base, so no spelling of an IP address passes.
_NAME = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{0,61}[a-z0-9]")
_LONGEST_NAME = 253
_NAT64 = IPv6Network("64:ff9b::/96")
# A stranger's name server may stall, which must not use up the threads that the rest of the program shares.
_LOOKUPS = ThreadPoolExecutor(4, thread_name_prefix="dns")


def host_name(text: str) -> str | None:
    """A dotted DNS name in ASCII. None for anything else, such as an IP address or a name with a port."""
    try:
        name = text[: _LONGEST_NAME + 1].encode("idna").decode().lower()
    except UnicodeError:
        return None
    return name if len(name) <= _LONGEST_NAME and _NAME.fullmatch(name) else None


async def system_resolver(host: str) -> Sequence[str]:
    try:
        found = await asyncio.get_running_loop().run_in_executor(
            _LOOKUPS, socket.getaddrinfo, host, 443, socket.AF_UNSPEC, socket.SOCK_STREAM
        )
    except OSError:
        return []
    return [str(address[0]) for *_, address in found]


def public_only(resolve: Resolver) -> Resolver:
    """The refusal is the same for a private name as for an unknown one, so that it tells nothing of our network."""

    async def checked(host: str) -> Sequence[str]:
        addresses = await resolve(host)
        if not addresses or not all(_is_public(ip_address(address)) for address in addresses):
            raise MatineeError("I can't find that server on the public internet. Check its spelling.")
        return addresses

    return checked


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        carried = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        if carried:
            return _is_public(carried)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)
