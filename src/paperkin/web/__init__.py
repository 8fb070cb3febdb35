"""The site: its pages, its JSON API and the widget."""

from paperkin.web.app import create_app
from paperkin.web.desk.app import open_desk
from paperkin.web.widget.static_site import export_widget

__all__ = ["create_app", "export_widget", "open_desk"]
