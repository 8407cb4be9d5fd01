"""The strategic moves that are left have their own table on the page."""

from projections.pictures.shapes import Gallery

GALLERY = Gallery(unlisted=("strategic_moves",))
