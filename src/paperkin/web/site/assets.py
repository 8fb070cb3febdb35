"""The journal's own logo and style sheet."""

from fastapi import APIRouter, Request, Response

from paperkin import NotFoundError
from paperkin.web.branding import Asset
from paperkin.web.context import site_of

router = APIRouter(include_in_schema=False)


@router.get("/logo")
def logo(request: Request) -> Response:
    return _served(site_of(request).branding.logo)


@router.get("/style.css")
def style_sheet(request: Request) -> Response:
    return _served(site_of(request).branding.css)


def _served(asset: Asset | None) -> Response:
    if asset is None:
        raise NotFoundError("The site has no such file.")
    # With no charset named here, a style sheet's own mark or `@charset` holds.
    headers = {"Content-Type": asset.media_type, "Cache-Control": "public, max-age=86400"}
    return Response(asset.content, headers=headers)
